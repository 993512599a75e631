/* What a nation can build, produce and call on. The numbers that balance them are here and in rules.c.
   Times are in ticks, ten to a second; distances are in cells. */
#ifndef KUMITE_NATIONS_RULES_H
#define KUMITE_NATIONS_RULES_H

#include "games/rts/grid.h"

enum {
    NATIONS_RULES_VERSION = 1,

    SECOND = RTS_TICKS_PER_SECOND,
    PAYDAY_TICKS = 5 * SECOND,
    STARTING_GOLD = 300,
    LAND_PRICE = 1, /* a house costs this much more for each that its city has */

    /* Gold each payday. A house's bonuses come from the eight plots around it, and each counts once. */
    NATION_INCOME = 40,
    HALL_INCOME = 12,
    HOUSE_INCOME = 1,
    STREET_BONUS = 1,
    MARKET_BONUS = 1,
    SMOKE_PENALTY = 1,

    /* A nation may have this many troops, and more for each city. */
    NATION_SUPPLY = 20,
    CITY_SUPPLY = 9,
    CITY_FACTORIES = 3,

    FREE_HALL_HP = 60,
    CAPTURED_HALL_HP = 120,
    HALL_MENDING = 2,  /* HP a second, with no enemy in the city */
    SIEGE_DAMAGE = 6,  /* HP a second that an invaded city's hall loses, once nations are wholly weary */
    TROOP_MENDING = 2, /* HP a second, at rest in a city of its own */
    TROOP_SIGHT = 4,   /* no weapon may reach further */
    RELOAD_TICKS = SECOND,

    WING_PLACES = 14, /* two V formations */
    WING_STEP_TICKS = 4,
    BOMB_LOAD = 8,
    REARM_TICKS = 10 * SECOND,

    WINDFALL_PAYDAYS = 5, /* the merchant collects this many from one city */
    STORM_PERCENT = 50,   /* of its full HP, that the witch takes from each enemy troop */
};

/* What stands on a cell. The buildings that a nation can order run from HOUSE to BRIDGE. */
typedef enum {
    PLOT_OPEN,
    PLOT_RIVER,
    PLOT_MOUNTAIN,
    PLOT_HALL,
    PLOT_HOUSE,
    PLOT_MARKET,
    PLOT_BARRACKS,
    PLOT_TANK_WORKS,
    PLOT_AIRFIELD,
    PLOT_WALL,
    PLOT_FORTRESS,
    PLOT_ANTI_AIR,
    PLOT_ROAD,
    PLOT_BRIDGE,
    PLOT_KINDS,
} PlotKind;

/* Factories make those before the commando, whom only the ninja sends. */
typedef enum {
    TROOP_INFANTRY,
    TROOP_TANK,
    TROOP_FIGHTER,
    TROOP_BOMBER,
    TROOP_COMMANDO,
    TROOP_KINDS
} TroopKind;

typedef enum {
    PARTNER_NINJA,
    PARTNER_ENGINEER,
    PARTNER_WITCH,
    PARTNER_MERCHANT,
    PARTNER_NONE,
    PARTNER_KINDS
} PartnerKind;

/* What a weapon's damage depends on. */
typedef enum {
    ARMOUR_FOOT,
    ARMOUR_STEEL,
    ARMOUR_FIGHTER,
    ARMOUR_BOMBER,
    ARMOUR_TIMBER,
    ARMOUR_STONE,
    ARMOUR_HALL,
    ARMOUR_KINDS,
} Armour;

/* Where a target is. A cell holds at most one troop on the ground and one in the air. */
typedef enum { TIER_GROUND, TIER_AIR, TIER_GUNS, TIER_COUNT } Tier;

typedef struct {
    uint8_t range;
    uint8_t damage[ARMOUR_KINDS]; /* the mean of a shot, which varies by a quarter either way */
} Weapon;

typedef struct {
    const char *name, *glyph;
    uint16_t cost, work_ticks; /* how long its factory is busy afterwards */
    uint8_t hp, armour, tier;
    uint8_t step_ticks; /* over open ground or in the air; a road halves it, and a building adds half */
    uint8_t factory;
    Weapon weapon;
} TroopRule;

typedef struct {
    const char *name, *glyph;
    uint16_t cost, work_ticks; /* how long the city's builders are busy afterwards */
    uint8_t hp, armour;        /* with no HP, it cannot be harmed and stops nobody */
    Weapon weapon;
} PlotRule;

extern const TroopRule troop_rules[TROOP_KINDS];
extern const PlotRule plot_rules[PLOT_KINDS];
extern const Weapon free_hall_weapon; /* in place of the hall's own, in a city that no nation holds */

/* Before a partner's first call, and after each. */
extern const uint16_t partner_rest_ticks[PARTNER_KINDS];

/* "any", then the name of each PartnerKind, then NULL. */
extern const char *const partner_choices[];

static inline const char *partner_name(int partner) {
    return partner_choices[1 + partner];
}

/* The measure of strength in every tally: a troop's cost in tens. */
static inline int troop_worth(int kind) {
    return troop_rules[kind].cost / 10;
}

static inline uint8_t mended(int hp, int gain, int full_hp) {
    return (uint8_t)(hp + gain < full_hp ? hp + gain : full_hp);
}

#endif
