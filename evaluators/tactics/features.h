/* The features' numbers, and what the files that fill them share. Values are worked out as whole numbers,
   16 at a time: a row of the map of sites, or a batch of deeds. */
#ifndef KUMITE_TACTICS_FEATURES_H
#define KUMITE_TACTICS_FEATURES_H

#include "evaluators/evaluator.h"
#include "games/rts/tactics/battle.h"

enum {
    F_TOPIC,
    F_UNIT,
    F_CLASS,
    F_HP_PERCENT,
    F_MP,
    F_ACTION_DELAY,
    F_ENEMIES_SEEN,
    F_SECONDS,
    F_POINTS_LEAD,
    F_PENDING_ACTION,
    F_PENDING_DAMAGE,

    FIRST_SITE_FEATURE,
    F_GOAL_DISTANCE = FIRST_SITE_FEATURE,
    F_CAPTAIN_DISTANCE,
    F_STEPS,
    F_CROWDING,
    FIRST_ENEMY_FEATURE, /* these are 0 with no enemy in sight */
    F_WEAKEST_GAP = FIRST_ENEMY_FEATURE,
    F_ENEMY_GAP,
    F_RANGE_ERROR,
    F_THREAT,
    F_DANGER,
    F_LEADER_THREAT,
    F_EXPOSURE,
    F_PROTECTION,

    FIRST_DEED_FEATURE,
    F_ACTION = FIRST_DEED_FEATURE,
    F_TARGET,
    F_TARGET_CLASS,
    F_TARGET_HP,
    F_DAMAGE,
    F_WOUND_PERCENT,
    F_LEADER_DAMAGE,
    F_KILLS,
    F_OVERKILL,
    F_ALLY_DAMAGE,
    F_HEALING,
    F_STATUS,
    F_GUARDING,
    F_MP_GAIN,
    F_RECOVERY,
    F_MP_COST,
    F_ITEMS,
    F_SKILL,
    F_PLACE,
    F_NEW_ORDER,
    F_MARCH_DISTANCE,
    F_BANNER,
    F_BANNER_TO_TAKE,
    F_PLACE_ENEMIES,
    F_PLACE_ALLIES,
    F_OUTMATCHED,

    F_TARGET_DISTANCE,
    FEATURE_COUNT,
    DEED_FEATURES = F_TARGET_DISTANCE - FIRST_DEED_FEATURE,
};

enum { LANES = WINDOW_SIDE, NONE = -1, NO_TARGET_HP = 9999 };

typedef WindowRow Lanes;

void position_fill(const Query *query);
void deeds_fill(const Query *query);

/* Every lane is `value`. From the plain spelling, GCC 12 builds the vector one lane at a time. */
WINDOW_FUNCTION Lanes lanes_of(int value) {
    return ((int16_t)value | WINDOW_COLUMNS) ^ (WINDOW_COLUMNS & (int16_t)~value);
}

/* `mask` is the result of a comparison. */
WINDOW_FUNCTION Lanes lanes_choose(Lanes mask, Lanes yes, Lanes no) {
    return (mask & yes) | (~mask & no);
}

WINDOW_FUNCTION Lanes lanes_min(Lanes a, Lanes b) {
    return lanes_choose(a < b, a, b);
}

WINDOW_FUNCTION Lanes lanes_abs(Lanes lanes) {
    return (lanes ^ lanes >> 15) - (lanes >> 15);
}

WINDOW_FUNCTION void lanes_store(float *column, Lanes lanes) {
    int16_t values[LANES];
    memcpy(values, &lanes, sizeof values);
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++)
        column[lane] = values[lane];
}

#endif
