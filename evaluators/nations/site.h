/* What is known of the site, in the topics whose sites are cities: war, march, raid and partner. */
#ifndef KUMITE_NATIONS_SITE_H
#define KUMITE_NATIONS_SITE_H

#include "evaluators/nations/view.h"
#include "games/rts/nations/city.h"

static inline const City *site_city(const View *view) {
    return &view->war->cities[view->site];
}

static inline bool site_is_foreign(const View *view) {
    return site_city(view)->owner != view->seat;
}

/* Its troops, hall, fortresses and walls, as the worth of troops that would put up the same fight. */
static inline int site_defence(const View *view) {
    enum { HALL_HP_PER_WORTH = 8, FORTRESS_WORTH = 30 };
    const City *city = site_city(view);
    return view_enemies(view, city, ALL_KINDS) + city_hall_hp(view->war, city) / HALL_HP_PER_WORTH +
           FORTRESS_WORTH * city->buildings[PLOT_FORTRESS] + city->buildings[PLOT_WALL];
}

/* ---- These serve as features, under a name for each topic. A truth is 1 or 0. ---- */

static inline float site_is_free(const View *view) {
    return site_city(view)->owner == NOBODY;
}

static inline float site_is_rivals(const View *view) {
    return site_is_foreign(view) && site_city(view)->owner != NOBODY;
}

static inline float site_is_target(const View *view) {
    return view->site == view->nation->target;
}

/* Whether its owner would surrender on losing it. */
static inline float site_finishes(const View *view) {
    return city_brings_surrender(view->war, view->site, view->seat) ? site_is_rivals(view) : 0;
}

/* In hundreds. */
static inline float site_income(const View *view) {
    return (float)site_city(view)->income / 100;
}

/* Its owner's income against the nation's, if that is a rival. */
static inline float site_rival_income(const View *view) {
    int theirs = view->war->nations[site_city(view)->owner].income;
    return site_is_rivals(view) > 0 ? balance(theirs, view->nation->income) : 0;
}

/* The share of its four borders that are with this owner. At an end of the world, it borders on itself. */
static inline float site_neighbour_share(const View *view, int owner) {
    int borders = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        borders += view->war->cities[site_city(view)->neighbours[direction]].owner == owner;
    return (float)borders / DIRECTIONS;
}

#endif
