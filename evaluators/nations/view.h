/* What a feature is worked out from. Each topic has a header, which lists its features as

       X(name, scope, orders, help)

   and defines each as a function of a View, or with #define as another name for one. They are headers because
   features.c makes one table of the lists, and inlines every function into a loop of its own.

   A feature is 0 for any order that is not among `orders`. Most run from about 0 to 1, so that their weights
   can be compared by eye, and are 0 for waiting, so that a nation waits when nothing scores above 0. */
#ifndef KUMITE_NATIONS_VIEW_H
#define KUMITE_NATIONS_VIEW_H

#include "evaluators/nations/layout.h"
#include "games/base/bounds.h"

#define ORDERS(first, last) ((2U << (last)) - (1U << (first)))
#define ONLY(order) (1U << (order))
#define BUILDING(kind) ONLY(ORDER_TO_BUILD(kind))
#define TROOP(kind) ONLY(ORDER_TO_PRODUCE(kind))
#define ANY_ORDER ORDERS(ORDER_WAIT, ORDER_CALL)
#define ANY_BUILDING ORDERS(ORDER_BUILD, ORDER_PRODUCE - 1)
#define ANY_FACTORY ORDERS(ORDER_TO_BUILD(PLOT_BARRACKS), ORDER_TO_BUILD(PLOT_AIRFIELD))
#define ANY_DEFENCE ORDERS(ORDER_TO_BUILD(PLOT_WALL), ORDER_TO_BUILD(PLOT_ANTI_AIR))
#define ANY_TOWN (ANY_BUILDING & ~ANY_FACTORY & ~ANY_DEFENCE)
#define ANY_TROOP ORDERS(ORDER_PRODUCE, ORDER_TARGET - 1)

/* Sets of TroopKind. */
enum {
    ALL_KINDS = (1 << TROOP_KINDS) - 1,
    GROUND_KINDS = 1 << TROOP_INFANTRY | 1 << TROOP_TANK | 1 << TROOP_COMMANDO,
};

typedef struct {
    const War *war;
    const Nation *nation;
    int seat, topic;
    int actor;      /* the city that builds or marches */
    int site;       /* the code of the site, where the scope has one */
    uint32_t order; /* likewise */

    /* Worked out once, and only for the features named here. view_init() must know of any other reader. */
    const Layout *layout;        /* for those of a pair, when building */
    int seen_worth[TROOP_KINDS]; /* for those of a deed, when building or producing: enemies in sight */
    int invaded;                 /* for toward_invaders: its own city with the most enemies, or -1 */
    int besieged;                /* for toward_siege: the same, by those on the ground */
} View;

/* From 0 towards 1 as `amount` grows. It is a half when `amount` equals `half`. */
static inline float saturate(int amount, int half) {
    return (float)amount / (float)(amount + half);
}

/* From -1, when ours is nothing beside theirs, to 1. */
static inline float balance(int ours, int theirs) {
    return (float)(ours - theirs) / (float)(ours + theirs);
}

static inline const City *view_actor(const View *view) {
    return &view->war->cities[view->actor];
}

/* The worth of the enemies of some kinds in a city, as far as the seat knows. */
static inline int view_enemies(const View *view, const City *city, unsigned kinds) {
    int worth = 0;
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        worth += kinds >> kind & 1 ? city->present[kind] - city->present_of[view->seat][kind] : 0;
    return city_is_seen(city, view->seat) ? worth : 0;
}

/* The same in the cities next to it. */
static inline int view_enemies_beside(const View *view, const City *city, unsigned kinds) {
    int worth = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const City *neighbour = &view->war->cities[city->neighbours[direction]];
        worth += neighbour == city ? 0 : view_enemies(view, neighbour, kinds);
    }
    return worth;
}

static inline int view_army(const View *view) {
    int worth = 0;
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        worth += view->nation->troops_of[kind] * troop_worth(kind);
    return worth;
}

/* Gold lying idle, from 0 towards 1. */
static inline float view_surplus(const View *view) {
    return saturate(view->nation->gold, 4 * nation_income(view->nation));
}

/* The age of the war, from 0 towards 1. */
static inline float view_lateness(const View *view) {
    return saturate(war_tick(view->war), 240 * SECOND);
}

/* How many borders lie between a city and the nation's target. 0 if it has none. */
static inline int view_distance_to_target(const View *view, int city) {
    return view->nation->target < 0 ? 0 : war_city_distance(view->war, city, view->nation->target);
}

#endif
