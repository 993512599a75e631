/* The features of what the factories make. view.h says how they are written. */
#ifndef KUMITE_NATIONS_PRODUCE_FEATURES_H
#define KUMITE_NATIONS_PRODUCE_FEATURES_H

#include "evaluators/nations/view.h"

// clang-format off
#define PRODUCE_FEATURES(X) \
    X(infantry_lack,    SCOPE_DEED, TROOP(TROOP_INFANTRY),       "1 when a quarter of the army is infantry, and up to 4 when less is") \
    X(tank_lack,        SCOPE_DEED, TROOP(TROOP_TANK),           "the same for tanks") \
    X(fighter_lack,     SCOPE_DEED, TROOP(TROOP_FIGHTER),        "the same for fighters") \
    X(bomber_lack,      SCOPE_DEED, TROOP(TROOP_BOMBER),         "the same for bombers") \
    X(troop_cost,       SCOPE_DEED, ANY_TROOP,                   "its cost, in hundreds") \
    X(troop_surplus,    SCOPE_DEED, ANY_TROOP,                   "gold lying idle, from 0 towards 1") \
    X(army_burden,      SCOPE_DEED, ANY_TROOP,                   "what the army cost, in minutes of income") \
    X(outnumbered,      SCOPE_DEED, ANY_TROOP,                   "the enemies' share of all the troops in sight, by worth") \
    X(counters,         SCOPE_DEED, ANY_TROOP,                   "the share of the enemies in sight that this troop is the counter of; less while few are in sight") \
    X(settlers_need,    SCOPE_DEED, TROOP(TROOP_INFANTRY) | TROOP(TROOP_TANK), "the share of the world's cities that are still free") \
    X(factory_distance, SCOPE_PAIR, ANY_TROOP,                   "borders between the factory and the target, in fours")
// clang-format on

static inline float lack(const View *view) {
    const Nation *nation = view->nation;
    return least((float)(nation->troops + 4) / (float)(4 * (nation->troops_of[order_troop(view->order)] + 1)),
                 4.0F);
}
#define infantry_lack lack
#define tank_lack lack
#define fighter_lack lack
#define bomber_lack lack

static inline float troop_cost(const View *view) {
    return (float)troop_rules[order_troop(view->order)].cost / 100;
}

#define troop_surplus view_surplus

/* A worth is a cost in tens. */
static inline float army_burden(const View *view) {
    return (float)(10 * view_army(view) * PAYDAY_TICKS) / (float)(nation_income(view->nation) * 60 * SECOND);
}

static inline int all_seen_worth(const View *view) {
    int worth = 0;
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        worth += view->seen_worth[kind];
    return worth;
}

static inline float outnumbered(const View *view) {
    return saturate(all_seen_worth(view), view_army(view) + 1);
}

static inline float counters(const View *view) {
    static const TroopKind prey[] = {[TROOP_INFANTRY] = TROOP_FIGHTER,
                                     [TROOP_TANK] = TROOP_INFANTRY,
                                     [TROOP_FIGHTER] = TROOP_BOMBER,
                                     [TROOP_BOMBER] = TROOP_TANK};
    return (float)view->seen_worth[prey[order_troop(view->order)]] / (float)(all_seen_worth(view) + 20);
}

static inline float settlers_need(const View *view) {
    return (float)view->war->nations[NOBODY].cities / (float)view->war->city_count;
}

static inline int factory_city(const View *view) {
    return war_city_at(view->war, grid_cell(view->war->grid, (uint32_t)view->site));
}

static inline float factory_distance(const View *view) {
    return (float)view_distance_to_target(view, factory_city(view)) / 4;
}

#endif
