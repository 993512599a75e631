/* The features of where a force marches. view.h says how they are written. */
#ifndef KUMITE_NATIONS_MARCH_FEATURES_H
#define KUMITE_NATIONS_MARCH_FEATURES_H

#include "evaluators/nations/site.h"
#include "games/rts/nations/route.h"

// clang-format off
#define MARCH_FEATURES(X) \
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
    X(toward_free,      SCOPE_SITE, ONLY(ORDER_MARCH),  "the share of its four neighbours that are free; at the north or south end, it is one of them itself") \
    X(rescues,          SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies in it, from 0 towards 1") \
    X(guards,           SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies next to it, from 0 towards 1") \
    X(outmatched,       SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemies in it against the force, from 0 towards 1") \
    X(joins,            SCOPE_SITE, ONLY(ORDER_MARCH),  "the friends who are posted there against the force, from 0 towards 1") \
    X(stragglers,       SCOPE_SITE, ONLY(ORDER_MARCH),  "for leaving: the share of the force that has not arrived yet") \
    X(detour,           SCOPE_SITE, ONLY(ORDER_MARCH),  "steps that rivers and mountains add to the way, in twenties") \
    X(contested,        SCOPE_SITE, ONLY(ORDER_MARCH),  "at a free city: the share of its four borders that are with rivals") \
    X(relieves,         SCOPE_SITE, ONLY(ORDER_MARCH),  "at its own city: the enemy ground troops in it, from 0 towards 1") \
    X(toward_siege,     SCOPE_SITE, ONLY(ORDER_MARCH),  "as toward_invaders, but for ground troops only, and scaled by their worth, from 0 towards 1")
// clang-format on

static inline float stays(const View *view) {
    return view->site == view->actor;
}

static inline int force(const View *view) {
    return view_actor(view)->posted[view->seat];
}

/* Other troops of the nation that are posted to the site. */
static inline int friends(const View *view) {
    return view->site == view->actor ? 0 : site_city(view)->posted[view->seat];
}

static inline float toward_target(const View *view) {
    return (float)(view_distance_to_target(view, view->actor) - view_distance_to_target(view, view->site));
}

/* 1 for a step into a city from beside it, less for a step towards it from afar, and below 0 for one away. */
static inline float approach(const View *view, int city) {
    int before = war_city_distance(view->war, view->actor, city);
    return (float)(before - war_city_distance(view->war, view->site, city)) / (float)most(before, 1);
}

static inline float toward_invaders(const View *view) {
    if (view->invaded < 0)
        return 0;
    int invaders = view_enemies(view, &view->war->cities[view->invaded], ALL_KINDS);
    return approach(view, view->invaded) * saturate(invaders, force(view));
}

#define settles site_is_free
#define invades site_is_rivals
#define finishes site_finishes

static inline float besieges(const View *view) {
    return site_is_foreign(view) && view->site == view->actor;
}

static inline float odds(const View *view) {
    return site_is_foreign(view) ? balance(force(view) + friends(view), site_defence(view)) : 0;
}

static inline float invasion_size(const View *view) {
    return invades(view) * saturate(force(view) + friends(view), 400);
}

static inline float reserves(const View *view) {
    return site_is_foreign(view)
               ? saturate(view_enemies_beside(view, site_city(view), ALL_KINDS), force(view))
               : 0;
}

static inline float prize(const View *view) {
    return site_is_foreign(view) ? site_income(view) : 0;
}

static inline float provokes(const View *view) {
    return war_standing(view->war) > 2 ? site_rival_income(view) : 0;
}

static inline float last_rival(const View *view) {
    return war_standing(view->war) == 2 ? invades(view) : 0;
}

static inline float claimed(const View *view) {
    return settles(view) * saturate(friends(view), 10);
}

static inline float toward_free(const View *view) {
    return site_neighbour_share(view, NOBODY);
}

static inline float rescues(const View *view) {
    return site_is_foreign(view) ? 0 : saturate(view_enemies(view, site_city(view), ALL_KINDS), 20);
}

static inline float guards(const View *view) {
    return site_is_foreign(view) ? 0 : saturate(view_enemies_beside(view, site_city(view), ALL_KINDS), 100);
}

static inline float outmatched(const View *view) {
    return site_is_foreign(view)
               ? 0
               : saturate(view_enemies(view, site_city(view), ALL_KINDS), force(view) + friends(view));
}

static inline float joins(const View *view) {
    return saturate(friends(view), force(view));
}

static inline float stragglers(const View *view) {
    const uint16_t *present = view_actor(view)->present_of[view->seat];
    float arrived = least((float)(worth_sum(present) - present[TROOP_BOMBER]) / (float)force(view), 1.0F);
    return (1 - stays(view)) * (1 - arrived);
}

static inline float detour(const View *view) {
    Cell from = view_actor(view)->hall;
    return (float)(route_steps(view->war, view->site, from) -
                   war_distance(view->war, from, site_city(view)->hall)) /
           20;
}

/* The free cities behind the lines will still be there when these are gone. */
static inline float contested(const View *view) {
    return settles(view) * (1 - site_neighbour_share(view, NOBODY) - site_neighbour_share(view, view->seat));
}

/* Aircraft take no city, and a force that chases them leaves the way open for those who do. */
static inline float relieves(const View *view) {
    return site_is_foreign(view) ? 0 : saturate(view_enemies(view, site_city(view), GROUND_KINDS), 20);
}

static inline float toward_siege(const View *view) {
    if (view->besieged < 0)
        return 0;
    int besiegers = view_enemies(view, &view->war->cities[view->besieged], GROUND_KINDS);
    return approach(view, view->besieged) * saturate(besiegers, 50);
}

#endif
