#include "evaluators/nations/forecast.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/troop.h"

enum {
    LEAST_DAMAGE = 2, /* a second, so that a troop which nothing can harm takes long, and not for ever */
    FORTRESS_HALL_HP = 125, /* a fortress takes about as long as this much of a hall */
};

typedef struct {
    float troops[TROOP_KINDS];
    float damage[ARMOUR_KINDS]; /* a second, with all of it firing at one armour */
} Side;

void muster_init(Muster *muster, const War *war, int nation) {
    memset(muster->posted, 0, (size_t)war->city_count * sizeof *muster->posted);
    const Troop *troop = troop_of(war, nation * TROOP_SLOTS);
    for (int left = war->nations[nation].troops; left > 0; troop++) {
        left -= troop->hp != 0;
        if (troop->hp && troop->kind != TROOP_BOMBER)
            muster->posted[troop->post][troop->kind] += (uint16_t)troop_worth(troop->kind);
    }
}

static void side_arm(Side *side, const Weapon *weapon, float count) {
    for (int armour = 0; armour < ARMOUR_KINDS; armour++)
        side->damage[armour] += count * (float)weapon->damage[armour];
}

static Side side_of(const int *worth) {
    Side side = {0};
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        if (kind != TROOP_BOMBER) {
            side.troops[kind] = (float)worth[kind] / (float)troop_worth(kind);
            side_arm(&side, &troop_rules[kind].weapon, side.troops[kind]);
        }
    return side;
}

static void side_add_guns(Side *side, const City *city) {
    side_arm(side, city->owner == NOBODY ? &free_hall_weapon : &plot_rules[PLOT_HALL].weapon, 1);
    side_arm(side, &plot_rules[PLOT_FORTRESS].weapon, city->buildings[PLOT_FORTRESS]);
    side_arm(side, &plot_rules[PLOT_ANTI_AIR].weapon, city->buildings[PLOT_ANTI_AIR]);
}

static float seconds_to_deal(const Side *side, float hp, int armour) {
    return hp / (LEAST_DAMAGE + side->damage[armour]);
}

static float seconds_to_destroy(const Side *side, const Side *victims) {
    float seconds = 0;
    for (int kind = 0; kind < TROOP_KINDS; kind++)
        seconds += seconds_to_deal(side, victims->troops[kind] * (float)troop_rules[kind].hp,
                                   troop_rules[kind].armour);
    return seconds;
}

float forecast_battle(const War *war, const City *city, int nation, const int *ours, const int *theirs) {
    Side friends = side_of(ours), enemies = side_of(theirs);
    bool attacks = city->owner != nation;
    side_add_guns(attacks ? &enemies : &friends, city);
    int stonework = attacks ? city_hall_hp(war, city) + FORTRESS_HALL_HP * city->buildings[PLOT_FORTRESS] : 0;
    float to_win =
        seconds_to_destroy(&friends, &enemies) + seconds_to_deal(&friends, (float)stonework, ARMOUR_HALL);
    float to_lose = seconds_to_destroy(&enemies, &friends);
    return (to_lose - to_win) / (to_lose + to_win);
}
