/* The features of what the wing bombs. view.h says how they are written. */
#ifndef KUMITE_NATIONS_RAID_FEATURES_H
#define KUMITE_NATIONS_RAID_FEATURES_H

#include "evaluators/nations/site.h"

// clang-format off
#define RAID_FEATURES(X) \
    X(raid_size,        SCOPE_DEED, ONLY(ORDER_RAID),   "the share of the wing's places that are taken") \
    X(raid_income,      SCOPE_PAIR, ONLY(ORDER_RAID),   "the income of a rival's city, in hundreds") \
    X(raid_tanks,       SCOPE_PAIR, ONLY(ORDER_RAID),   "enemy tanks there, from 0 towards 1") \
    X(raid_flak,        SCOPE_PAIR, ONLY(ORDER_RAID),   "anti-air guns and fighters there against the wing, from 0 towards 1") \
    X(raid_support,     SCOPE_PAIR, ONLY(ORDER_RAID),   "1 for the nation's target") \
    X(raid_distance,    SCOPE_PAIR, ONLY(ORDER_RAID),   "from the wing, in forties of cells") \
    X(raid_escort,      SCOPE_PAIR, ONLY(ORDER_RAID),   "the nation's troops that are posted there, from 0 towards 1")
// clang-format on

static inline float raid_size(const View *view) {
    return (float)view->nation->troops_of[TROOP_BOMBER] / WING_PLACES;
}

static inline float raid_income(const View *view) {
    return site_is_rivals(view) * site_income(view);
}

static inline float raid_tanks(const View *view) {
    return saturate(view_enemies(view, site_city(view), 1 << TROOP_TANK), 100);
}

static inline int wing_worth(const View *view) {
    return view->nation->troops_of[TROOP_BOMBER] * troop_worth(TROOP_BOMBER);
}

/* An anti-air gun counts as two fighters. */
static inline float raid_flak(const View *view) {
    int guns = site_is_foreign(view) ? site_city(view)->buildings[PLOT_ANTI_AIR] : 0;
    int fighters = view_enemies(view, site_city(view), 1 << TROOP_FIGHTER);
    return saturate(2 * troop_worth(TROOP_FIGHTER) * guns + fighters, wing_worth(view));
}

#define raid_support site_is_target

static inline float raid_distance(const View *view) {
    return (float)war_distance(view->war, view->nation->wing.lead, site_city(view)->hall) / 40;
}

static inline float raid_escort(const View *view) {
    return saturate(site_city(view)->posted[view->seat], 100);
}

#endif
