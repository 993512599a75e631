#include "games/rts/nations/combat.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/troop.h"

static int roll_damage(War *war, const Weapon *weapon, int armour) {
    /* From 3/4 to 5/4 of the table's damage, in 256ths. The second term rounds up as often as the fraction
       says, so that rounding takes nothing off the mean. */
    uint64_t bits = random_next(&war->chance);
    return (weapon->damage[armour] * (192 + (int)(bits & 127)) + (int)(bits >> 56)) >> 8;
}

void combat_hit_troop(War *war, const Weapon *weapon, int id) {
    troop_hurt(war, id, roll_damage(war, weapon, troop_rules[troop_of(war, id)->kind].armour));
}

static void storm(War *war, int nation, Cell cell, int damage) {
    uint32_t index = grid_index(war->grid, cell);
    if (war->plots[index] == PLOT_HALL && damage >= war->plot_hp[index]) {
        war->plot_hp[index] = CAPTURED_HALL_HP;
        city_capture(war, war_city_at(war, cell), nation);
    } else {
        city_damage(war, cell, damage);
    }
}

void combat_storm(War *war, const Weapon *weapon, int nation, Cell cell) {
    storm(war, nation, cell,
          roll_damage(war, weapon, plot_rules[war->plots[grid_index(war->grid, cell)]].armour));
}

static void blast(War *war, int nation, Cell cell) {
    const Weapon *bomb = &troop_rules[TROOP_BOMBER].weapon;
    int victim = troop_at(war, TIER_GROUND, cell), owner = war_owner_at(war, cell);
    if (victim && troop_nation(victim) != nation)
        combat_hit_troop(war, bomb, victim);
    uint32_t index = grid_index(war->grid, cell);
    if (owner != nation && war->plot_hp[index])
        city_damage(war, cell, roll_damage(war, bomb, plot_rules[war->plots[index]].armour));
}

void combat_bomb(War *war, int nation, Cell cell) {
    int owner = war_owner_at(war, cell);
    war->nations[owner].bombs_suffered += owner != nation;
    blast(war, nation, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Cell beside = war_shift(war, cell, direction_offset(direction));
        if (grid_contains(war->grid, beside))
            blast(war, nation, beside);
    }
}

static void fire_gun(War *war, int owner, Cell cell) {
    const Weapon *weapon =
        owner == NOBODY ? &free_hall_weapon : &plot_rules[war->plots[grid_index(war->grid, cell)]].weapon;
    int tier = weapon->damage[ARMOUR_FOOT] ? TIER_GROUND : TIER_AIR;
    Window enemies = presence_of_enemies(war, owner, tier, cell) & war->circles[weapon->range];
    if (window_is_empty(enemies))
        return;
    Cell offset = presence_nearest(enemies, (uint32_t)war_tick(war));
    combat_hit_troop(war, weapon, troop_at(war, tier, war_shift(war, cell, offset)));
}

/* The strongest invader wears the hall down, even from afar. */
static void besiege(War *war, const City *city) {
    int besieger = NOBODY, most = 0;
    for (uint32_t turn = 0; turn < (uint32_t)war->nation_count; turn++) {
        int nation = war_nation_in_turn(war, turn), worth = worth_on_ground(city->present_of[nation]);
        if (nation != city->owner && worth > most) {
            besieger = nation;
            most = worth;
        }
    }
    storm(war, besieger, city->hall, war_weariness(war, SIEGE_DAMAGE));
}

VECTORISED TaskResult combat_update_guns(void *state, Slice *slice, Decision *) {
    War *war = state;
    for (uint32_t id; slice_take(slice, &id);) {
        const City *city = &war->cities[id];
        uint8_t *hp = &war->plot_hp[grid_index(war->grid, city->hall)];
        if (city_is_invaded(city)) {
            besiege(war, city);
            fire_gun(war, city->owner, city->hall); /* which does not reach beyond its city */
        } else if (city->owner != NOBODY) {
            *hp = mended(*hp, HALL_MENDING, plot_rules[PLOT_HALL].hp);
        }
        for (Plots guns = city->guns; guns; guns &= guns - 1)
            fire_gun(war, city->owner, city_cell(city, plots_first(guns)));
    }
    return TASK_DONE;
}
