/* The features of building and of producing. Only features.c includes this. */
#ifndef KUMITE_NATIONS_ECONOMY_H
#define KUMITE_NATIONS_ECONOMY_H

#include "evaluators/nations/view.h"
#include "games/rts/nations/city.h"
#include "games/rts/nations/route.h"

// clang-format off
#define ECONOMY_FEATURES(X) \
    X(income_gain,      SCOPE_PAIR, ANY_BUILDING & ~ANY_DEFENCE, "gold a payday that the building would add") \
    X(building_cost,    SCOPE_DEED, ANY_BUILDING,                "its cost, in hundreds") \
    X(building_surplus, SCOPE_DEED, ANY_BUILDING & ~BUILDING(PLOT_ROAD) & ~BUILDING(PLOT_WALL), "gold lying idle, from 0 towards 1; not for roads and walls") \
    X(barracks_need,    SCOPE_DEED, BUILDING(PLOT_BARRACKS),     "the nation's income for each barracks that it would have, in 200s") \
    X(tank_works_need,  SCOPE_DEED, BUILDING(PLOT_TANK_WORKS),   "the same for tank works") \
    X(airfield_need,    SCOPE_DEED, BUILDING(PLOT_AIRFIELD),     "the same for airfields") \
    X(factory_exposure, SCOPE_DEED, ANY_FACTORY,                 "1 for a factory in a city that borders a rival") \
    X(fortress_need,    SCOPE_DEED, BUILDING(PLOT_FORTRESS),     "danger to the city, shared among the fortresses that it would have") \
    X(fortress_crowd,   SCOPE_DEED, BUILDING(PLOT_FORTRESS),     "the same while three or more nations stand, and otherwise 0") \
    X(anti_air_need,    SCOPE_DEED, BUILDING(PLOT_ANTI_AIR),     "aircraft seen and bombs suffered, shared among the city's anti-air guns") \
    X(wall_need,        SCOPE_PAIR, BUILDING(PLOT_WALL),         "danger to the city, for a wall that touches the hall") \
    X(gun_distance,     SCOPE_PAIR, BUILDING(PLOT_FORTRESS) | BUILDING(PLOT_ANTI_AIR), "from a gun to the hall, in tens of cells") \
    X(traffic,          SCOPE_PAIR, BUILDING(PLOT_ROAD),         "how well trodden the plot of a road is, from 0 towards 1") \
    X(shortcut,         SCOPE_PAIR, BUILDING(PLOT_BRIDGE),       "steps that a bridge saves to a neighbouring hall, in tens") \
    X(infantry_lack,    SCOPE_DEED, TROOP(TROOP_INFANTRY),       "1 when a quarter of the army is infantry, and more when less is") \
    X(tank_lack,        SCOPE_DEED, TROOP(TROOP_TANK),           "the same for tanks") \
    X(fighter_lack,     SCOPE_DEED, TROOP(TROOP_FIGHTER),        "the same for fighters") \
    X(bomber_lack,      SCOPE_DEED, TROOP(TROOP_BOMBER),         "the same for bombers") \
    X(troop_cost,       SCOPE_DEED, ANY_TROOP,                   "its cost, in hundreds") \
    X(troop_surplus,    SCOPE_DEED, ANY_TROOP,                   "gold lying idle, from 0 towards 1") \
    X(army_burden,      SCOPE_DEED, ANY_TROOP,                   "what the army cost, in minutes of income") \
    X(outnumbered,      SCOPE_DEED, ANY_TROOP,                   "the enemies' share of all the troops in sight, by worth") \
    X(counters,         SCOPE_DEED, ANY_TROOP,                   "the share of the enemies in sight that this troop is the counter of") \
    X(settlers_need,    SCOPE_DEED, TROOP(TROOP_INFANTRY) | TROOP(TROOP_TANK), "the share of the world's cities that are still free") \
    X(factory_distance, SCOPE_PAIR, ANY_TROOP,                   "borders between the factory and the target, in fours")
// clang-format on

static inline float income_gain(const View *view) {
    const Layout *layout = view->layout;
    PlotKind kind = order_building(view->order);
    const int8_t *gains = kind == PLOT_HOUSE    ? layout->house
                          : kind == PLOT_MARKET ? layout->market
                          : kind >= PLOT_ROAD   ? layout->street
                                                : layout->factory;
    return gains[view->site];
}

static inline float building_cost(const View *view) {
    return (float)city_price_of(view_actor(view), order_building(view->order)) / 100;
}

static inline float surplus(const View *view) {
    return saturate(view->nation->gold, 4 * nation_income(view->nation));
}
#define building_surplus surplus
#define troop_surplus surplus

static inline float factory_need(const View *view) {
    return (float)nation_income(view->nation) /
           (float)(200 * (view->nation->buildings[order_building(view->order)] + 1));
}
#define barracks_need factory_need
#define tank_works_need factory_need
#define airfield_need factory_need

static inline float factory_exposure(const View *view) {
    return (view_actor(view)->watchers & ~(1U << view->seat)) != 0;
}

/* A half on the border with a rival, and up to a half more for the enemies next door. */
static inline float danger(const View *view) {
    return (factory_exposure(view) + saturate(view_enemies_beside(view, view_actor(view)), 100)) / 2;
}

static inline float fortress_need(const View *view) {
    return danger(view) / (float)(view_actor(view)->buildings[PLOT_FORTRESS] + 1);
}

static inline float fortress_crowd(const View *view) {
    return war_standing(view->war) > 2 ? fortress_need(view) : 0;
}

static inline float anti_air_need(const View *view) {
    int aircraft = view->seen_worth[TROOP_FIGHTER] + view->seen_worth[TROOP_BOMBER];
    return saturate(aircraft + view->nation->bombs_suffered, 100) * (1 + factory_exposure(view)) /
           (float)(2 * (view_actor(view)->buildings[PLOT_ANTI_AIR] + 1));
}

static inline float wall_need(const View *view) {
    return view->layout->hall_distance[view->site] == 1 ? danger(view) : 0;
}

static inline float gun_distance(const View *view) {
    return (float)view->layout->hall_distance[view->site] * 0.1F;
}

static inline float traffic(const View *view) {
    return saturate(view->war->traffic[grid_index(view->war->grid, city_cell(view_actor(view), view->site))],
                    20);
}

/* The steps to a city's hall from a bridge on this cell. */
static inline int steps_from_bridge(const War *war, int city, Cell cell) {
    int least = ROUTE_FAR;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int steps = 1 + route_steps(war, city, war_shift(war, cell, direction_offset(direction)));
        least = steps < least ? steps : least;
    }
    return least;
}

static inline float shortcut(const View *view) {
    const City *city = view_actor(view);
    Cell cell = city_cell(city, view->site);
    int best = 0, home = steps_from_bridge(view->war, view->actor, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int neighbour = city->neighbours[direction];
        int saved = route_steps(view->war, neighbour, city->hall) - home -
                    steps_from_bridge(view->war, neighbour, cell);
        best = saved > best ? saved : best;
    }
    return (float)best / 10;
}

static inline float lack(const View *view) {
    const Nation *nation = view->nation;
    return at_most(
        (float)(nation->troops + 4) / (float)(4 * (nation->troops_of[order_troop(view->order)] + 1)), 4);
}
#define infantry_lack lack
#define tank_lack lack
#define fighter_lack lack
#define bomber_lack lack

static inline float troop_cost(const View *view) {
    return (float)troop_rules[order_troop(view->order)].cost / 100;
}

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

static inline float factory_distance(const View *view) {
    return (float)view_distance_to_target(
               view, war_city_at(view->war, grid_cell(view->war->grid, (uint32_t)view->site))) /
           4;
}

#endif
