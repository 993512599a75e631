/* Sets up positions of `tactics` by hand, and plays single turns in them. There is one drill at a time. */
#ifndef KUMITE_DRILL_H
#define KUMITE_DRILL_H

#include "games/rts/tactics/parts.h"
#include "games/rts/tactics/tactics.h"

typedef struct {
    Battle *battle;
    Shape shape;
    Decision decision;
    Candidates candidates;
} Drill;

extern Drill drill;

/* Starts a real battle. `option` may be nullptr. */
void drill_start(uint64_t seed, const char *option, const char *value);

/* The same, with no walls, and nobody on the field but the leaders in opposite corners. */
void drill_start_empty(const char *option, const char *value);

/* A cmocka tear-down. */
int drill_end(void **unused);

/* Takes the lowest free number of the seat's army, and returns the ID. */
uint32_t drill_add(int32_t seat, ClassId class_id, int x, int y);

void drill_wall(int x, int y);

/* Makes it this unit's turn, and lists its choices. */
void drill_turn(uint32_t id);

/* Runs the battle to its next decision, and lists the choices. False once it is over. */
bool drill_advance();

/* Of the present turn. An action on oneself is aimed at the cell where the unit stands. */
bool drill_is_legal(Cell to, ActionId action, Cell aim);
Move drill_move(Cell to, ActionId action, Cell aim);

/* The unit decides to stay and do this, and its action clock strikes. */
void drill_do(uint32_t id, ActionId action, Cell aim, SkillId skill);

/* A feature's column for the present decision, which lasts until the next call. Not for pairs. */
const float *drill_column(const char *feature);

/* A feature of any scope, for a move of the present decision. */
int drill_value(const char *feature, Move move);

#endif
