/* Banners and points, and who has won. */
#include "games/rts/tactics/parts.h"

/* A banner goes to the side with more units near it, and gives its owner a point each second. */
VECTORISED TaskResult victory_score_banners(void *state, Slice *, Decision *) {
    Battle *battle = state;
    int held[2] = {};
    for (uint32_t place = PLACE_LEFT; place <= PLACE_RIGHT; place++) {
        Place *banner = &battle->places[place];
        Cell corner = window_corner(banner->spots[0]);
        Window near = place_window(banner, &battle->stencils.contest, corner);
        int lead = window_count(near & battle_window(battle, 0, corner)) -
                   window_count(near & battle_window(battle, 1, corner));
        if (lead != 0)
            banner->owner = lead < 0;
        if (banner->owner >= 0)
            held[banner->owner]++;
    }
    for (int32_t seat = 0; seat < 2; seat++)
        battle->sides[seat].points += held[seat] + (held[seat] > held[!seat] ? MAJORITY_POINTS : 0);
    return TASK_DONE;
}

static bool leader_lives(const Battle *battle, int32_t seat) {
    return battle_vitals(battle, battle_id(battle, seat, 0))->hp > 0;
}

static bool has_won_on_points(const Battle *battle, int32_t seat) {
    int32_t points = battle->sides[seat].points;
    return points >= battle->points_to_win && points > battle->sides[!seat].points;
}

/* Why the battle is over, or nullptr. */
static const char *ending_of(const Battle *battle, int32_t ticks) {
    if (!leader_lives(battle, 0) || !leader_lives(battle, 1))
        return "leader slain";
    if (has_won_on_points(battle, 0) || has_won_on_points(battle, 1))
        return "banners";
    return ticks >= battle->time_limit ? "time limit" : nullptr;
}

TaskResult victory_referee(void *state, Slice *, Decision *) {
    return ending_of(state, battle_tick(state) + 1) ? TASK_ENDS_GAME : TASK_DONE;
}

/* A living leader counts for most, then points, then survivors. */
static int64_t standing(const Battle *battle, int32_t seat) {
    const Side *side = &battle->sides[seat];
    return (int64_t)leader_lives(battle, seat) << 32 | side->points << 16 | side->groups[ARMY].living;
}

void victory_outcome(const void *state, Outcome *result) {
    const Battle *battle = state;
    *result = (Outcome){.ticks = battle_tick(battle), .ending = ending_of(battle, battle_tick(battle))};
    for (int32_t seat = 0; seat < 2; seat++) {
        result->rank[seat] = 1 + (standing(battle, !seat) > standing(battle, seat));
        result->score[seat] = battle->sides[seat].groups[ARMY].living;
    }
}
