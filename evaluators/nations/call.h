/* The features of where a nation calls on its partner. view.h says how they are written. */
#ifndef KUMITE_NATIONS_CALL_FEATURES_H
#define KUMITE_NATIONS_CALL_FEATURES_H

#include "evaluators/nations/site.h"
#include "games/rts/nations/partner.h"

// clang-format off
#define CALL_FEATURES(X) \
    X(ninja_chance,     SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: from -1 (hopeless) to 1 (unopposed)") \
    X(ninja_prize,      SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: the city's income, in hundreds") \
    X(ninja_finishes,   SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: 1 if the city's owner would surrender on losing it") \
    X(engineer_need,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the engineer: enemies next to the city, and twice those in it, from 0 towards 1") \
    X(engineer_room,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the engineer: the share of the plots around the hall that are free") \
    X(storm_victims,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the witch: enemies in the city, from 0 towards 1") \
    X(storm_battle,     SCOPE_PAIR, ONLY(ORDER_CALL),   "the witch: the same, if the nation has troops there to finish them") \
    X(windfall,         SCOPE_PAIR, ONLY(ORDER_CALL),   "the merchant: the city's income, in hundreds") \
    X(calls,            SCOPE_DEED, ONLY(ORDER_CALL),   "1 for any call on the partner")
// clang-format on

static inline bool partner_is(const View *view, PartnerKind partner) {
    return view->nation->partner == (int)partner;
}

static inline float ninja_chance(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? balance(2 * troop_worth(TROOP_COMMANDO), site_defence(view)) : 0;
}

static inline float ninja_prize(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? site_income(view) : 0;
}

static inline float ninja_finishes(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? site_finishes(view) : 0;
}

static inline float engineer_need(const View *view) {
    const City *city = site_city(view);
    return partner_is(view, PARTNER_ENGINEER) ? saturate(2 * view_enemies(view, city, ALL_KINDS) +
                                                             view_enemies_beside(view, city, ALL_KINDS),
                                                         100)
                                              : 0;
}

static inline float engineer_room(const View *view) {
    return partner_is(view, PARTNER_ENGINEER) ? (float)plots_count(partner_wall_plots(site_city(view))) / 8
                                              : 0;
}

static inline float storm_victims(const View *view) {
    return partner_is(view, PARTNER_WITCH) ? saturate(view_enemies(view, site_city(view), ALL_KINDS), 100)
                                           : 0;
}

static inline float storm_battle(const View *view) {
    return worth_sum(site_city(view)->present_of[view->seat]) ? storm_victims(view) : 0;
}

static inline float windfall(const View *view) {
    return partner_is(view, PARTNER_MERCHANT) ? site_income(view) : 0;
}

static inline float calls(const View *view) {
    return view->order == ORDER_CALL;
}

#endif
