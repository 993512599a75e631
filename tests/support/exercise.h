/* Sets up positions of `nations` by hand, and lets them run. There is one exercise at a time. */
#ifndef KUMITE_EXERCISE_H
#define KUMITE_EXERCISE_H

#include "games/rts/nations/city.h"
#include "games/rts/nations/nations.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"

/* On the map for two nations, which is 6 cities wide and 3 high, these stand side by side in the middle
   row. */
enum { HOME_CITY = 7, NEXT_CITY = 8, FAR_CITY = 10 };

typedef struct {
    War *war;
    Shape shape;
    Decision decision;
    Candidates candidates;
} Exercise;

extern Exercise exercise;

/* Starts a real war. `options` are words such as "nations=8 partner=witch". */
War *exercise_start(uint64_t seed, const char *options);

/* Two nations on a bare plain, with no troops, no weariness unless `options` ask for it, and nothing built
   but the halls. Nation 0 holds HOME_CITY and nation 1 FAR_CITY. */
War *exercise_start_bare(const char *options);

/* A cmocka tear-down. Starting another exercise ends the last too. */
int exercise_end(void **unused);

/* The cell at an offset from a city's hall. */
Cell exercise_cell(int city, int right, int down);

/* Lays a river or a mountain from north to south across the whole map. */
void exercise_bar(int x, PlotKind kind);

/* Returns its ID. */
int exercise_troop(int nation, TroopKind kind, Cell cell, int post);

/* Runs for some ticks, or to the end of the war. Every nation waits, and every force stays. */
void exercise_run(int ticks);

/* Puts a question to a nation, and lists its choices. */
void exercise_ask(int nation, Topic topic, int actor);

/* Of that question. */
bool exercise_is_legal(int site, int order);
void exercise_play(int site, int order);
float exercise_value(const char *feature, int site, int order);

#endif
