/* The troop that is acting, as conduct.c, walk.c and flight.c share it. */
#ifndef KUMITE_NATIONS_ACTOR_H
#define KUMITE_NATIONS_ACTOR_H

#include "games/rts/nations/troop.h"

enum {
    CAMP_RADIUS = 2,      /* this near to its own hall, a troop has arrived */
    CROWD_RADIUS = 5,     /* and this near, if it can get no nearer */
    WORTH_PER_RING = 150, /* of a force, for each cell by which that radius grows */
    REST_TICKS = SECOND,
    QUEUE_TICKS = 8, /* before a troop that found its way blocked tries again */
    STRIDE = 4, /* out of focus: the steps that are taken at once, and how many times longer a pause lasts */
};

/* A function that has the actor do something returns the ticks until it acts again, or 0 if it could not. */
typedef struct {
    War *war;
    Troop *troop;
    const TroopRule *rule;
    int id, nation;
    Cell cell;
    uint32_t salt; /* settles ties */
} Actor;

/* The level of detail: 1 in focus, and STRIDE outside it. */
static inline int actor_coarseness(const Actor *actor) {
    const War *war = actor->war;
    bool in_focus = war_wrap(war, actor->cell.x - war->focus_corner.x) < war->focus_size.x &&
                    (unsigned)(actor->cell.y - war->focus_corner.y) < (unsigned)war->focus_size.y;
    return in_focus ? 1 : STRIDE;
}

/* A larger force needs a larger camp. */
static inline int actor_crowd_radius(const Actor *actor) {
    return CROWD_RADIUS + actor->war->cities[actor->troop->post].posted[actor->nation] / WORTH_PER_RING;
}

/* It stays where it is, and mends if that is at home. */
static inline int actor_rest(const Actor *actor) {
    Troop *troop = actor->troop;
    int spells = actor_coarseness(actor);
    if (troop->kind != TROOP_BOMBER)
        troop->resting = true;
    if (troop->hp < actor->rule->hp && war_owner_at(actor->war, actor->cell) == actor->nation)
        troop->hp = mended(troop->hp, spells * TROOP_MENDING, actor->rule->hp);
    return spells * REST_TICKS;
}

#endif
