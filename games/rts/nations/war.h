/* The state of a match of `nations`. docs/nations.md has the rules.

   The world is a cylinder: its east and west edges meet. It is a grid of cities, each a square of plots with
   a hall in the middle. Whoever holds the hall owns the city and all that stands in it. Seat N is nation N.

   nations.c sets a match up, on the world of map.h, and lists the tasks of a tick. From there:
       deciding   council.h asks, agenda.h lists the choices, and order.h carries one out
       pieces     city.h, troop.h, wing.h and partner.h, with their numbers in rules.h
       troops     conduct.h acts for each, with walk.h, flight.h and combat.h
       maps       route.h has the ways to the halls, and presence.h who is where
       hiding     fog.h redraws what a seat cannot see
       people     panorama.h draws, and controls.h takes their orders */
#ifndef KUMITE_NATIONS_WAR_H
#define KUMITE_NATIONS_WAR_H

#include <stdalign.h>

#include "games/random.h"
#include "games/rts/nations/plots.h"
#include "games/rts/nations/rules.h"
#include "games/rts/window.h"
#include "games/store.h"
#include "games/task.h"

enum {
    MAX_NATIONS = GAME_MAX_SEATS,
    NOBODY = MAX_NATIONS, /* the owner of a free city */

    HOMELAND_SIDE = 3, /* in cities */
    HOMELAND_SIZE = HOMELAND_SIDE * CITY_SIZE,
    HOMELAND_CITIES = HOMELAND_SIDE * HOMELAND_SIDE,
    MAX_CITIES = MAX_NATIONS * HOMELAND_CITIES,
    MAX_CELLS = MAX_CITIES * CITY_PLOTS,

    /* A troop's ID is its nation × TROOP_SLOTS + its slot. Slot 0 is never used, so ID 0 is no troop. */
    TROOP_SLOTS = 256,

    ROUTE_SIDE = 3 * CITY_SIZE + 2, /* a city, the eight around it, and a closed rim */
    ROUTE_CELLS = ROUTE_SIDE * ROUTE_SIDE,
    ROUTE_FAR = 255,

    DIRECTIONS = 4, /* east, south, west, north */
};

/* ---- The decisions ---- */

/* The questions that a nation is asked. */
typedef enum { TOPIC_BUILD, TOPIC_PRODUCE, TOPIC_WAR, TOPIC_MARCH, TOPIC_RAID, TOPIC_PARTNER } Topic;

/* The deeds. Those that build follow the order of PlotKind, and those that produce the order of TroopKind. */
typedef enum {
    ORDER_WAIT,
    ORDER_BUILD,
    ORDER_PRODUCE = ORDER_BUILD + PLOT_KINDS - PLOT_HOUSE,
    ORDER_TARGET = ORDER_PRODUCE + TROOP_COMMANDO,
    ORDER_MARCH,
    ORDER_RAID,
    ORDER_CALL,
} Order;

#define ORDER_TO_BUILD(kind) (ORDER_BUILD + (kind) - PLOT_HOUSE)
#define ORDER_TO_PRODUCE(kind) (ORDER_PRODUCE + (kind))

static inline PlotKind order_building(uint32_t order) {
    return (PlotKind)(order - ORDER_BUILD + PLOT_HOUSE);
}

static inline TroopKind order_troop(uint32_t order) {
    return (TroopKind)(order - ORDER_PRODUCE);
}

/* ---- The state ---- */

typedef struct {
    uint8_t kind, hp; /* with no HP, the slot is free */
    uint8_t x, y;
    union {
        struct {
            uint8_t post;    /* the city whose hall it makes for */
            uint8_t resting; /* it has arrived, and gives way to those who have not */
        };
        struct {
            uint8_t place, bombs; /* of a bomber, in the formation and on board */
        };
    };
    uint16_t target; /* the troop that it last shot at, or 0 */
} Troop;

/* The way to a city's hall from anywhere in or next to that city, over the land and its bridges. */
typedef struct {
    uint8_t steps[ROUTE_CELLS];
    uint8_t barriers[ROUTE_CELLS]; /* 1 for a river or a mountain */
} Route;

typedef struct {
    Plots land;  /* plots from which the hall can be reached */
    Plots river; /* with no bridge */
    Plots built, houses, markets;
    Plots streets; /* roads and bridges */
    Plots factories;
    Plots guns; /* fortresses and anti-air guns */

    Cell corner, hall;
    uint8_t owner;
    uint8_t neighbours[DIRECTIONS]; /* itself, at the north and south ends of the world */
    uint8_t watchers;               /* a bit for each nation that owns it or a neighbour */
    uint8_t buildings[PLOT_KINDS];
    int32_t income;

    int32_t builders_free; /* the tick from which it can build again */
    uint16_t factory_cell[CITY_FACTORIES];
    int32_t factory_free[CITY_FACTORIES]; /* likewise; 0 if there is no such factory */

    /* Tallies of troop_worth(). */
    uint16_t present[TROOP_KINDS];                 /* of the troops in the city, whoever's they are */
    uint16_t present_of[MAX_NATIONS][TROOP_KINDS]; /* the same, by nation */
    uint16_t posted[MAX_NATIONS]; /* of those that have it as their post, wherever they are */
} City;

typedef enum { WING_RESTS, WING_RAIDS, WING_RETURNS } WingPhase;

/* A nation's bombers keep their places around a point that flies by itself. */
typedef struct {
    Cell lead, goal;
    Cell heading;    /* one cell along a row or a column */
    uint8_t phase;   /* a WingPhase */
    uint8_t city;    /* its target on a raid, and otherwise its base */
    uint16_t places; /* a bit for each that is taken */
    int32_t rearmed; /* the tick from which it can raid again */
} Wing;

typedef struct {
    /* What everybody knows. */
    int32_t cities, income; /* of those cities */
    int32_t buildings[PLOT_KINDS];
    int32_t partner;
    int32_t fell;  /* it has lost its last hall */
    int32_t reign; /* its cities, summed over every payday */

    /* What only the nation knows. Everything from here on is redrawn when another seat forgets. */
    int32_t gold; /* it can order while this is not negative */
    int32_t troops, troops_of[TROOP_KINDS];
    int32_t target;    /* the city that it has set out to take, or -1 */
    int32_t aggressor; /* the nation that last took a city from it, or NOBODY */
    int32_t bombs_suffered;
    int32_t production_held; /* it has chosen to produce no more in this round */
    int32_t partner_free;    /* the tick from which the partner can be called */
    Wing wing;
} Nation;

/* The kinds of object in the store. */
typedef enum {
    OBJECT_TROOP,
    OBJECT_ALARM, /* a byte for each troop: the value of war_clock() at which it next acts */
    OBJECT_ROUTE, /* for each city */
    OBJECT_PLANE, /* for each tier: where anybody's pieces are, then where each nation's are */
    OBJECT_KINDS,
} ObjectKind;

typedef struct {
    /* Not hashed. */
    Random chance;
    Window circles[TROOP_SIGHT + 1]; /* by radius, about the middle of a window */

    alignas(64) Schedule schedule;
    Store store;
    Grid grid, city_grid;
    int32_t nation_count, city_count;
    int32_t tick_limit, weary_tick;
    Cell focus_corner, focus_size;
    int32_t first; /* the nation that acts first in this tick */

    Nation nations[MAX_NATIONS + 1]; /* and NOBODY, whose tallies are kept like any other's */
    City cities[MAX_CITIES];

    /* By grid_index(). */
    uint8_t plots[MAX_CELLS];   /* a PlotKind */
    uint8_t plot_hp[MAX_CELLS]; /* not 0 if it stops an enemy */
    uint8_t traffic[MAX_CELLS]; /* steps by the owner's troops, up to 255 */
    uint16_t occupants[TIER_GUNS][MAX_CELLS];

    alignas(64) char objects[];
} War;

/* ---- Time and turns ---- */

static inline int32_t war_tick(const War *war) {
    return (int32_t)war->schedule.tick;
}

/* War weariness grows with time, from 0 to `full`. It is what ends a stalemate. */
static inline int war_weariness(const War *war, int full) {
    if (war->weary_tick == 0)
        return 0;
    return war_tick(war) < war->weary_tick ? full * war_tick(war) / war->weary_tick : full;
}

/* How many nations have not fallen. */
static inline int war_standing(const War *war) {
    int standing = 0;
    for (int nation = 0; nation < war->nation_count; nation++)
        standing += !war->nations[nation].fell;
    return standing;
}

/* The nation whose turn is the nth of this tick. */
static inline int war_nation_in_turn(const War *war, uint32_t turn) {
    int nation = war->first + (int)turn;
    return nation < war->nation_count ? nation : nation - war->nation_count;
}

/* ---- Places ---- */

static inline Cell direction_offset(int direction) {
    static const Cell offsets[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return offsets[direction];
}

/* A column that is less than a world's width off the map, brought back onto it. */
static inline int war_wrap(const War *war, int x) {
    return x < 0 ? x + war->grid.width : x < war->grid.width ? x : x - war->grid.width;
}

static inline Cell war_shift(const War *war, Cell cell, Cell offset) {
    return cell_at(war_wrap(war, cell.x + offset.x), cell.y + offset.y);
}

/* The offset from one cell to another, the short way round the world. */
static inline Cell war_offset(const War *war, Cell from, Cell to) {
    int half = war->grid.width / 2;
    return cell_at(war_wrap(war, to.x - from.x + half) - half, to.y - from.y);
}

static inline int war_distance(const War *war, Cell from, Cell to) {
    return cell_distance(cell_at(0, 0), war_offset(war, from, to));
}

static inline int war_city_at(const War *war, Cell cell) {
    return (uint16_t)cell.y / CITY_SIZE * war->city_grid.width + (uint16_t)cell.x / CITY_SIZE;
}

static inline int war_owner_at(const War *war, Cell cell) {
    return war->cities[war_city_at(war, cell)].owner;
}

/* How many borders lie between two cities. */
static inline int war_city_distance(const War *war, int from, int to) {
    return war_distance(war, war->cities[from].corner, war->cities[to].corner) / CITY_SIZE;
}

static inline Cell city_cell(const City *city, int plot) {
    return cell_at(city->corner.x + plot % CITY_SIZE, city->corner.y + plot / CITY_SIZE);
}

static inline int city_plot(const City *city, Cell cell) {
    return (cell.y - city->corner.y) * CITY_SIZE + cell.x - city->corner.x;
}

/* ---- Reading the tallies ---- */

static inline int worth_sum(const uint16_t worth[TROOP_KINDS]) {
    int sum = 0;
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        sum += worth[kind];
    return sum;
}

static inline int worth_on_ground(const uint16_t worth[TROOP_KINDS]) {
    return worth[TROOP_INFANTRY] + worth[TROOP_TANK] + worth[TROOP_COMMANDO];
}

/* The worth of the troops in a city that are not this nation's, seen or not. */
static inline int city_foreign_worth(const City *city, int nation) {
    return worth_sum(city->present) - worth_sum(city->present_of[nation]);
}

/* While enemy ground troops are in it, a city neither builds, produces nor mends its hall. */
static inline bool city_is_invaded(const City *city) {
    return worth_on_ground(city->present) >
           (city->owner == NOBODY ? 0 : worth_on_ground(city->present_of[city->owner]));
}

/* A nation sees the troops in its own cities, in those next to them, and wherever it has troops itself. */
static inline bool city_is_seen(const City *city, int nation) {
    return city->watchers >> nation & 1 || worth_sum(city->present_of[nation]) > 0;
}

/* Gold each payday. */
static inline int nation_income(const Nation *nation) {
    return nation->fell ? 0 : NATION_INCOME + nation->income;
}

static inline int nation_supply(const Nation *nation) {
    int supply = NATION_SUPPLY + CITY_SUPPLY * nation->cities;
    return supply < TROOP_SLOTS - 1 ? supply : TROOP_SLOTS - 1;
}

#endif
