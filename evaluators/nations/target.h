/* The features of which city a nation sets out to take. view.h says how they are written. */
#ifndef KUMITE_NATIONS_TARGET_FEATURES_H
#define KUMITE_NATIONS_TARGET_FEATURES_H

#include "evaluators/nations/site.h"

// clang-format off
#define TARGET_FEATURES(X) \
    X(target_is_free,   SCOPE_SITE, ONLY(ORDER_TARGET), "1 for a city that no nation holds") \
    X(target_is_kept,   SCOPE_SITE, ONLY(ORDER_TARGET), "1 for the present target") \
    X(target_defence,   SCOPE_SITE, ONLY(ORDER_TARGET), "its troops and fortifications against the nation's army, from 0 towards 1") \
    X(target_income,    SCOPE_SITE, ONLY(ORDER_TARGET), "its income, in hundreds") \
    X(target_contact,   SCOPE_SITE, ONLY(ORDER_TARGET), "the share of its four borders that are with the nation") \
    X(target_distance,  SCOPE_SITE, ONLY(ORDER_TARGET), "the mean number of borders between it and the nation's troops, in fours") \
    X(rival_size,       SCOPE_SITE, ONLY(ORDER_TARGET), "its owner's cities against the nation's, from 0 towards 1") \
    X(rival_grudge,     SCOPE_SITE, ONLY(ORDER_TARGET), "1 if its owner was the last to take a city from the nation") \
    X(target_finishes,  SCOPE_SITE, ONLY(ORDER_TARGET), "1 if its owner would surrender on losing it") \
    X(rival_income,     SCOPE_SITE, ONLY(ORDER_TARGET), "its owner's income against the nation's, from -1 to 1")
// clang-format on

#define target_is_free site_is_free
#define target_is_kept site_is_target
#define target_finishes site_finishes
#define rival_income site_rival_income
#define target_income site_income

static inline float target_defence(const View *view) {
    return saturate(site_defence(view), view_army(view) + 1);
}

static inline float target_contact(const View *view) {
    return site_neighbour_share(view, view->seat);
}

static inline float target_distance(const View *view) {
    int total = 0, weighted = 0;
    for (int city = 0; city < view->war->city_count; city++) {
        int posted = view->war->cities[city].posted[view->seat];
        total += posted;
        weighted += posted ? posted * war_city_distance(view->war, city, view->site) : 0;
    }
    return (float)weighted / (float)(4 * total + 1);
}

static inline float rival_size(const View *view) {
    int theirs = view->war->nations[site_city(view)->owner].cities;
    return site_is_rivals(view) * saturate(theirs, view->nation->cities);
}

static inline float rival_grudge(const View *view) {
    return site_city(view)->owner == view->nation->aggressor ? site_is_rivals(view) : 0;
}

#endif
