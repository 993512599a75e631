/* The features of what a city builds, and where. view.h says how they are written. */
#ifndef KUMITE_NATIONS_BUILD_FEATURES_H
#define KUMITE_NATIONS_BUILD_FEATURES_H

#include "evaluators/nations/view.h"
#include "games/rts/nations/city.h"
#include "games/rts/nations/route.h"

// clang-format off
#define BUILD_FEATURES(X) \
    X(income_gain,      SCOPE_PAIR, ANY_BUILDING & ~ANY_DEFENCE, "gold a payday that the building would add") \
    X(building_cost,    SCOPE_DEED, ANY_BUILDING,                "its cost, in hundreds") \
    X(building_surplus, SCOPE_DEED, ANY_BUILDING & ~BUILDING(PLOT_ROAD) & ~BUILDING(PLOT_WALL), "gold lying idle, from 0 towards 1; not for roads and walls") \
    X(barracks_need,    SCOPE_DEED, BUILDING(PLOT_BARRACKS),     "the nation's income for each barracks that it would have, in 200s") \
    X(tank_works_need,  SCOPE_DEED, BUILDING(PLOT_TANK_WORKS),   "the same for tank works") \
    X(airfield_need,    SCOPE_DEED, BUILDING(PLOT_AIRFIELD),     "the same for airfields") \
    X(factory_exposure, SCOPE_DEED, ANY_FACTORY,                 "1 for a factory in a city that borders a rival") \
    X(fortress_need,    SCOPE_DEED, BUILDING(PLOT_FORTRESS),     "danger to the city, shared among the fortresses that it would have") \
    X(fortress_crowd,   SCOPE_DEED, BUILDING(PLOT_FORTRESS),     "the same while three or more nations stand, and otherwise 0") \
    X(anti_air_need,    SCOPE_DEED, BUILDING(PLOT_ANTI_AIR),     "aircraft seen and bombs suffered, shared among the anti-air guns that it would have; twice as much next to a rival") \
    X(wall_need,        SCOPE_PAIR, BUILDING(PLOT_WALL),         "danger to the city, for a wall that touches the hall") \
    X(gun_distance,     SCOPE_PAIR, BUILDING(PLOT_FORTRESS) | BUILDING(PLOT_ANTI_AIR), "from a gun to the hall, in tens of cells") \
    X(traffic,          SCOPE_PAIR, BUILDING(PLOT_ROAD),         "how well trodden the plot of a road is, from 0 towards 1") \
    X(shortcut,         SCOPE_PAIR, BUILDING(PLOT_BRIDGE),       "steps that a bridge saves to a neighbouring hall, in tens") \
    X(frontage,         SCOPE_PAIR, BUILDING(PLOT_MARKET) | BUILDING(PLOT_ROAD), "of the nine plots that a market or a road would serve, those that are free and have none yet, in eights") \
    X(late_cost,        SCOPE_DEED, ANY_TOWN,                    "the cost of a house, market, road or bridge, in hundreds, times the age of the war, from 0 towards 1") \
    X(late_factory,     SCOPE_DEED, ANY_FACTORY,                 "for a factory: the age of the war, from 0 towards 1") \
    X(fortress_alarm,   SCOPE_DEED, BUILDING(PLOT_FORTRESS),     "enemy ground troops next to the city, shared among the fortresses that it would have")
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

#define building_surplus view_surplus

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
    return (factory_exposure(view) + saturate(view_enemies_beside(view, view_actor(view), ALL_KINDS), 100)) /
           2;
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

static inline float shortcut(const View *view) {
    const City *city = view_actor(view);
    Cell cell = city_cell(city, view->site);
    int best = 0, home = route_steps_by_bridge(view->war, view->actor, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int neighbour = city->neighbours[direction];
        int saved = route_steps(view->war, neighbour, city->hall) - home -
                    route_steps_by_bridge(view->war, neighbour, cell);
        best = most(best, saved);
    }
    return (float)best / 10;
}

static inline float frontage(const View *view) {
    bool is_market = order_building(view->order) == PLOT_MARKET;
    return (float)(is_market ? view->layout->market_room : view->layout->street_room)[view->site] / 8;
}

/* The later it is built, the less time it has to pay for itself. */
static inline float late_cost(const View *view) {
    return building_cost(view) * view_lateness(view);
}

#define late_factory view_lateness

static inline float fortress_alarm(const View *view) {
    const City *city = view_actor(view);
    return saturate(view_enemies_beside(view, city, GROUND_KINDS), 100) /
           (float)(city->buildings[PLOT_FORTRESS] + 1);
}

#endif
