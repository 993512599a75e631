/* Cities: their buildings, their income, and how they change hands. */
#ifndef KUMITE_NATIONS_CITY_H
#define KUMITE_NATIONS_CITY_H

#include "games/rts/nations/war.h"

static inline bool plot_is_factory(int kind) {
    return kind >= PLOT_BARRACKS && kind <= PLOT_AIRFIELD;
}

static inline bool plot_is_defence(int kind) {
    return kind >= PLOT_WALL && kind <= PLOT_ANTI_AIR;
}

/* The hall and the plots around it, which are kept for defences. */
static inline Plots city_yard(const City *city) {
    return plots_around(plots_only(city_plot(city, city->hall)));
}

static inline int city_hall_hp(const War *war, const City *city) {
    return war->plot_hp[grid_index(war->grid, city->hall)];
}

/* The plots on which the city's owner may put a building of this kind. */
static inline Plots city_room_for(const City *city, int kind) {
    if (kind == PLOT_BRIDGE)
        return city->river & plots_beside(city->land);
    if (plot_is_factory(kind) && plots_count(city->factories) == CITY_FACTORIES)
        return 0;
    return city->land & ~city->built & (plot_is_defence(kind) ? PLOTS_ALL : ~city_yard(city));
}

static inline bool city_factory_is_idle(const War *war, const City *city, int factory) {
    return city->factory_free[factory] && city->factory_free[factory] <= war_tick(war) &&
           !city_is_invaded(city);
}

static inline int city_price_of(const City *city, PlotKind kind) {
    return plot_rules[kind].cost + (kind == PLOT_HOUSE ? LAND_PRICE * city->buildings[PLOT_HOUSE] : 0);
}

/* Whether a city's owner would give up if this nation took it: when what it has left, as a share of the
   taker's cities, is less than the weariness. */
static inline bool city_brings_surrender(const War *war, int city, int taker) {
    int loser = war->cities[city].owner;
    int left = war->nations[loser].cities - 1, held = war->nations[taker].cities + 1;
    return loser != NOBODY && (left == 0 || 100 * left < war_weariness(war, 100) * held);
}

/* Puts a building on a free cell, at no cost. A bridge is left for route_add_bridge(). */
void city_raise(War *war, Cell cell, PlotKind kind);

/* Takes HP from the building on a cell, and clears the plot if it has none left. A hall is left with 1. */
void city_damage(War *war, Cell cell, int damage);

/* Hands the city and its buildings to a nation. The loser may surrender all its others. One that has no city
   left falls, and its troops disband. */
void city_capture(War *war, int city, int nation);

#endif
