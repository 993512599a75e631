/* What the files of the game offer each other and its tests. tasks.c and tactics.c put them together. */
#ifndef KUMITE_TACTICS_PARTS_H
#define KUMITE_TACTICS_PARTS_H

#include "games/rts/tactics/battle.h"

/* setup.c */
enum { SETUP_OPTION_COUNT = 10 };
extern const Option setup_options[SETUP_OPTION_COUNT];
Shape setup_shape(const Settings *settings);
void setup_start(void *state, const Settings *settings, uint64_t seed);

/* tasks.c */
extern const Tasks tactics_tasks;

/* field.c */
enum { FIELD_MAX_BLOCKS = 96 * 48 }; /* of the coarse layer, in a battle with TACTICS_MAX_UNITS */
Grid field_grid(const Scenario *scenario, uint32_t units);
void field_draw_up(Battle *battle, Random *random);
Cell field_post(const Battle *battle, uint32_t id); /* where a unit starts */

/* units.c */
void unit_create(Battle *battle, uint32_t id, ClassId class_id, Cell cell);
void unit_remove(Battle *battle, uint32_t id);
void unit_lift(Battle *battle, uint32_t id); /* off the maps, until it is put down */
void unit_put(Battle *battle, uint32_t id, Cell cell);
void unit_intend(Battle *battle, uint32_t id, Intent intent);
extern const Intent NO_INTENT;

/* search.c: fills battle->view, and marks the enemies that the unit sees as spotted. */
void search_around(Battle *battle, uint32_t id);

/* turn.c: a unit's cell and action, and then its action skill. */
TaskResult turn_ask(Battle *battle, int32_t seat, Slice *slice, Decision *next);
void turn_list(const Battle *battle, uint32_t id, Candidates *candidates);
void turn_play(Battle *battle, uint32_t id, Move move);
void turn_list_skills(const Battle *battle, uint32_t id, Candidates *candidates);

/* combat.c */
void combat_act(Battle *battle, uint32_t id);

/* groups.c */
void groups_form(Battle *battle, int32_t seat);
uint32_t groups_wing_place(uint32_t squad); /* the place that a squad's wing faces at the start */
void groups_count(Side *side, uint32_t group, int change);
TaskResult groups_ask(Battle *battle, int32_t seat, Slice *slice, Decision *next);
void groups_order(Battle *battle, int32_t seat, uint32_t group, uint32_t place);

/* victory.c */
TaskResult victory_score_banners(void *state, Slice *slice, Decision *next);
TaskResult victory_referee(void *state, Slice *slice, Decision *next);
void victory_outcome(const void *state, Outcome *result);

/* forget.c */
void forget_enemies(void *state, int32_t seat, uint64_t seed);

/* draw.c */
void draw_field(const void *state, Canvas *canvas);
void draw_banners(const void *state, Canvas *canvas);
void draw_units(const void *state, Canvas *canvas);
Decider draw_identify(const void *state, Decision decision);
Spot draw_locate(const void *state, Decision decision, uint32_t site);
void draw_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]);
extern const char draw_legend[];

/* controls.c */
extern const Controls tactics_controls;

/* A decision with no choice of site, whose deeds are the set bits of `deeds`. */
static inline void list_plain(Candidates *candidates, uint32_t deeds) {
    candidates->site_count = 1;
    candidates->sites[0] = 0;
    for (candidates->deed_count = 0; deeds; deeds &= deeds - 1) {
        candidates->legal[candidates->deed_count] = 1;
        candidates->deeds[candidates->deed_count++] = (uint32_t)__builtin_ctz(deeds);
    }
}

#endif
