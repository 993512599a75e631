/* The features of targets, marches, raids and partners. Only features.c includes this. */
#ifndef KUMITE_NATIONS_CAMPAIGN_H
#define KUMITE_NATIONS_CAMPAIGN_H

#include "evaluators/nations/view.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/route.h"

// clang-format off
#define CAMPAIGN_FEATURES(X) \
    X(target_is_free,   SCOPE_SITE, ONLY(ORDER_TARGET), "1 for a city that no nation holds") \
    X(target_is_kept,   SCOPE_SITE, ONLY(ORDER_TARGET), "1 for the present target") \
    X(target_defence,   SCOPE_SITE, ONLY(ORDER_TARGET), "its troops and fortifications against the nation's army, from 0 towards 1") \
    X(target_income,    SCOPE_SITE, ONLY(ORDER_TARGET), "its income, in hundreds") \
    X(target_contact,   SCOPE_SITE, ONLY(ORDER_TARGET), "the share of its four borders that are with the nation") \
    X(target_distance,  SCOPE_SITE, ONLY(ORDER_TARGET), "the mean number of borders between it and the nation's troops, in fours") \
    X(rival_size,       SCOPE_SITE, ONLY(ORDER_TARGET), "its owner's cities against the nation's, from 0 towards 1") \
    X(rival_grudge,     SCOPE_SITE, ONLY(ORDER_TARGET), "1 if its owner was the last to take a city from the nation") \
    X(target_finishes,  SCOPE_SITE, ONLY(ORDER_TARGET), "1 if its owner would surrender on losing it") \
    X(rival_income,     SCOPE_SITE, ONLY(ORDER_TARGET), "its owner's income against the nation's, from -1 to 1") \
    X(stays,            SCOPE_SITE, ONLY(ORDER_MARCH),  "1 for the force's present post") \
    X(toward_target,    SCOPE_SITE, ONLY(ORDER_MARCH),  "1 for a city nearer to the target, and -1 for one further off") \
    X(toward_invaders,  SCOPE_SITE, ONLY(ORDER_MARCH),  "the same for the worst invasion at home, scaled by its size and nearness") \
    X(settles,          SCOPE_SITE, ONLY(ORDER_MARCH),  "1 for a free city") \
    X(invades,          SCOPE_SITE, ONLY(ORDER_MARCH),  "1 for a rival's city") \
    X(besieges,         SCOPE_SITE, ONLY(ORDER_MARCH),  "1 for staying at a foreign city") \
    X(odds,             SCOPE_SITE, ONLY(ORDER_MARCH),  "at a foreign city: from -1 (hopeless) to 1 (unopposed)") \
    X(invasion_size,    SCOPE_SITE, ONLY(ORDER_MARCH),  "at a rival's city: the worth of the force, from 0 towards 1") \
    X(reserves,         SCOPE_SITE, ONLY(ORDER_MARCH),  "at a foreign city: the enemies next to it against the force, from 0 towards 1") \
    X(prize,            SCOPE_SITE, ONLY(ORDER_MARCH),  "at a foreign city: its income, in hundreds") \
    X(finishes,         SCOPE_SITE, ONLY(ORDER_MARCH),  "at a rival's city: 1 if the rival would surrender on losing it") \
    X(provokes,         SCOPE_SITE, ONLY(ORDER_MARCH),  "at a rival's city: its income against the nation's, from -1 to 1; 0 for the last rival") \
    X(last_rival,       SCOPE_SITE, ONLY(ORDER_MARCH),  "at a rival's city: 1 if no third nation stands to gain from the fight") \
    X(claimed,          SCOPE_SITE, ONLY(ORDER_MARCH),  "at a free city: the friends who are posted there, from 0 towards 1") \
    X(toward_free,      SCOPE_SITE, ONLY(ORDER_MARCH),  "the share of its four neighbours that are free") \
    X(rescues,          SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies in it, from 0 towards 1") \
    X(guards,           SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies next to it, from 0 towards 1") \
    X(outmatched,       SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies in it against the force, from 0 towards 1") \
    X(joins,            SCOPE_SITE, ONLY(ORDER_MARCH),  "the friends who are posted there against the force, from 0 towards 1") \
    X(stragglers,       SCOPE_SITE, ONLY(ORDER_MARCH),  "for leaving: the share of the force that has not arrived yet") \
    X(detour,           SCOPE_SITE, ONLY(ORDER_MARCH),  "steps that rivers and mountains add to the way, in twenties") \
    X(raid_size,        SCOPE_DEED, ONLY(ORDER_RAID),   "the share of the wing's places that are taken") \
    X(raid_income,      SCOPE_PAIR, ONLY(ORDER_RAID),   "the income of a rival's city, in hundreds") \
    X(raid_tanks,       SCOPE_PAIR, ONLY(ORDER_RAID),   "enemy tanks there, from 0 towards 1") \
    X(raid_flak,        SCOPE_PAIR, ONLY(ORDER_RAID),   "anti-air guns and fighters there against the wing, from 0 towards 1") \
    X(raid_support,     SCOPE_PAIR, ONLY(ORDER_RAID),   "1 for the nation's target") \
    X(raid_distance,    SCOPE_PAIR, ONLY(ORDER_RAID),   "from the wing, in forties of cells") \
    X(ninja_chance,     SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: from -1 (hopeless) to 1 (unopposed)") \
    X(ninja_prize,      SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: the city's income, in hundreds") \
    X(ninja_finishes,   SCOPE_PAIR, ONLY(ORDER_CALL),   "the ninja: 1 if the city's owner would surrender on losing it") \
    X(engineer_need,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the engineer: enemies in and next to the city, from 0 towards 1") \
    X(engineer_room,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the engineer: the share of the plots around the hall that are free") \
    X(storm_victims,    SCOPE_PAIR, ONLY(ORDER_CALL),   "the witch: enemies in the city, from 0 towards 1") \
    X(storm_battle,     SCOPE_PAIR, ONLY(ORDER_CALL),   "the witch: the same, if the nation has troops there to finish them") \
    X(windfall,         SCOPE_PAIR, ONLY(ORDER_CALL),   "the merchant: the city's income, in hundreds") \
    X(calls,            SCOPE_DEED, ONLY(ORDER_CALL),   "1 for any call on the partner")
// clang-format on

static inline bool is_foreign(const View *view) {
    return view_city(view)->owner != view->seat;
}

static inline int defence(const View *view) {
    return view_enemies(view, view_city(view)) + view_fortification(view, view_city(view));
}

static inline float city_income(const View *view) {
    return (float)view_city(view)->income / 100;
}

static inline float balance(int ours, int theirs) {
    return (float)(ours - theirs) / (float)(ours + theirs);
}

/* ---- Whom to attack ---- */

static inline float target_is_free(const View *view) {
    return view_city(view)->owner == NOBODY;
}

static inline float target_is_kept(const View *view) {
    return view->site == view->nation->target;
}

static inline float target_defence(const View *view) {
    return saturate(defence(view), view_army(view) + 1);
}

#define target_income city_income

static inline float share_of_neighbours(const View *view, int owner) {
    int borders = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        borders += view->war->cities[view_city(view)->neighbours[direction]].owner == owner;
    return (float)borders / DIRECTIONS;
}

static inline float target_contact(const View *view) {
    return share_of_neighbours(view, view->seat);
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
    const City *city = view_city(view);
    return view_is_rivals(view, city) ? saturate(view->war->nations[city->owner].cities, view->nation->cities)
                                      : 0;
}

static inline float rival_grudge(const View *view) {
    return view_is_rivals(view, view_city(view)) && view_city(view)->owner == view->nation->aggressor;
}

static inline float finishes(const View *view) {
    return view_is_rivals(view, view_city(view)) && city_brings_surrender(view->war, view->site, view->seat);
}
#define target_finishes finishes

static inline float rival_income(const View *view) {
    const City *city = view_city(view);
    return view_is_rivals(view, city) ? balance(view->war->nations[city->owner].income, view->nation->income)
                                      : 0;
}

/* ---- Where a force marches ---- */

static inline float stays(const View *view) {
    return view->site == view->actor;
}

static inline int force(const View *view) {
    return view_actor(view)->posted[view->seat];
}

/* Other troops of the nation that are posted to the site. */
static inline int friends(const View *view) {
    return view->site == view->actor ? 0 : view_city(view)->posted[view->seat];
}

static inline float toward_target(const View *view) {
    return (float)(view_distance_to_target(view, view->actor) - view_distance_to_target(view, view->site));
}

static inline float toward_invaders(const View *view) {
    if (view->invaded < 0)
        return 0;
    int before = war_city_distance(view->war, view->actor, view->invaded);
    int after = war_city_distance(view->war, view->site, view->invaded);
    return (float)(before - after) / (float)(before > 1 ? before : 1) *
           saturate(view_enemies(view, &view->war->cities[view->invaded]), force(view));
}

#define settles target_is_free

static inline float invades(const View *view) {
    return view_is_rivals(view, view_city(view));
}

static inline float besieges(const View *view) {
    return is_foreign(view) && view->site == view->actor;
}

static inline float odds(const View *view) {
    return is_foreign(view) ? balance(force(view) + friends(view), defence(view)) : 0;
}

static inline float invasion_size(const View *view) {
    return invades(view) * saturate(force(view) + friends(view), 400);
}

static inline float reserves(const View *view) {
    return is_foreign(view) ? saturate(view_enemies_beside(view, view_city(view)), force(view)) : 0;
}

static inline float prize(const View *view) {
    return is_foreign(view) ? city_income(view) : 0;
}

static inline float provokes(const View *view) {
    return war_standing(view->war) > 2 ? rival_income(view) : 0;
}

static inline float last_rival(const View *view) {
    return war_standing(view->war) == 2 ? invades(view) : 0;
}

static inline float claimed(const View *view) {
    return settles(view) * saturate(friends(view), 10);
}

static inline float toward_free(const View *view) {
    return share_of_neighbours(view, NOBODY);
}

static inline float rescues(const View *view) {
    return is_foreign(view) ? 0 : saturate(view_enemies(view, view_city(view)), 20);
}

static inline float guards(const View *view) {
    return is_foreign(view) ? 0 : saturate(view_enemies_beside(view, view_city(view)), 100);
}

static inline float outmatched(const View *view) {
    return is_foreign(view) ? 0 : saturate(view_enemies(view, view_city(view)), force(view) + friends(view));
}

static inline float joins(const View *view) {
    return saturate(friends(view), force(view));
}

static inline float stragglers(const View *view) {
    const uint16_t *present = view_actor(view)->present_of[view->seat];
    float arrived = at_most((float)(worth_sum(present) - present[TROOP_BOMBER]) / (float)force(view), 1);
    return (1 - stays(view)) * (1 - arrived);
}

static inline float detour(const View *view) {
    Cell from = view_actor(view)->hall;
    return (float)(route_steps(view->war, view->site, from) -
                   war_distance(view->war, from, view_city(view)->hall)) /
           20;
}

/* ---- What the wing bombs ---- */

static inline float raid_size(const View *view) {
    return (float)view->nation->troops_of[TROOP_BOMBER] / WING_PLACES;
}

static inline float raid_income(const View *view) {
    return invades(view) * city_income(view);
}

static inline float raid_tanks(const View *view) {
    return saturate(view_enemies_of_kind(view, view_city(view), TROOP_TANK), 100);
}

static inline float raid_flak(const View *view) {
    int guns = is_foreign(view) ? view_city(view)->buildings[PLOT_ANTI_AIR] : 0;
    return saturate(2 * troop_worth(TROOP_FIGHTER) * guns +
                        view_enemies_of_kind(view, view_city(view), TROOP_FIGHTER),
                    view->nation->troops_of[TROOP_BOMBER] * troop_worth(TROOP_BOMBER));
}

#define raid_support target_is_kept

static inline float raid_distance(const View *view) {
    return (float)war_distance(view->war, view->nation->wing.lead, view_city(view)->hall) / 40;
}

/* ---- Where the partner acts ---- */

static inline bool partner_is(const View *view, PartnerKind partner) {
    return view->nation->partner == (int)partner;
}

static inline float ninja_chance(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? balance(2 * troop_worth(TROOP_COMMANDO), defence(view)) : 0;
}

static inline float ninja_prize(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? city_income(view) : 0;
}

static inline float ninja_finishes(const View *view) {
    return partner_is(view, PARTNER_NINJA) ? finishes(view) : 0;
}

static inline float engineer_need(const View *view) {
    const City *city = view_city(view);
    return partner_is(view, PARTNER_ENGINEER)
               ? saturate(2 * view_enemies(view, city) + view_enemies_beside(view, city), 100)
               : 0;
}

static inline float engineer_room(const View *view) {
    return partner_is(view, PARTNER_ENGINEER) ? (float)plots_count(partner_wall_plots(view_city(view))) / 8
                                              : 0;
}

static inline float storm_victims(const View *view) {
    return partner_is(view, PARTNER_WITCH) ? saturate(view_enemies(view, view_city(view)), 100) : 0;
}

static inline float storm_battle(const View *view) {
    return worth_sum(view_city(view)->present_of[view->seat]) ? storm_victims(view) : 0;
}

static inline float windfall(const View *view) {
    return partner_is(view, PARTNER_MERCHANT) ? city_income(view) : 0;
}

static inline float calls(const View *view) {
    return view->order == ORDER_CALL;
}

#endif
