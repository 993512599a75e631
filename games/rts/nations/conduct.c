#include "games/rts/nations/conduct.h"

#include "games/rts/nations/combat.h"
#include "games/rts/nations/flight.h"
#include "games/rts/nations/walk.h"

static int shoot(const Actor *actor, int target) {
    actor->troop->target = (uint16_t)target;
    combat_hit_troop(actor->war, &actor->rule->weapon, target);
    return RELOAD_TICKS;
}

/* Keeps to its last target while that lives and is in range, which saves looking round. The slot may have
   passed to a newer troop of the same enemy, which will do as well if the weapon can harm it. */
static int shoot_again(const Actor *actor) {
    const Weapon *weapon = &actor->rule->weapon;
    const Troop *target = troop_of(actor->war, actor->troop->target);
    Cell offset = war_offset(actor->war, actor->cell, troop_cell(target));
    if (target->hp && weapon->damage[troop_rules[target->kind].armour] &&
        range_covers((Range){RANGE_CIRCLE, weapon->range}, cell_at(0, 0), offset))
        return shoot(actor, actor->troop->target);
    actor->troop->target = 0;
    return 0;
}

/* `enemies` has a window for each tier. A troop deals with its own tier first, and with guns last. */
static int fight(const Actor *actor, const Window *enemies) {
    War *war = actor->war;
    int own_tier = actor->rule->tier;
    const int tiers[TIER_COUNT] = {own_tier, TIER_GROUND + TIER_AIR - own_tier, TIER_GUNS};
    for (int i = 0; i < TIER_COUNT; i++) {
        Window in_range = enemies[tiers[i]] & war->circles[actor->rule->weapon.range];
        if (window_is_empty(in_range))
            continue;
        Cell cell = war_shift(war, actor->cell, presence_nearest(in_range, actor->salt));
        if (tiers[i] != TIER_GUNS)
            return shoot(actor, troop_at(war, tiers[i], cell));
        combat_storm(war, &actor->rule->weapon, actor->nation, cell);
        return RELOAD_TICKS;
    }

    /* It leaves its way only for an enemy who is in its nation's land or at its post, so that no skirmish on
       a border drags an army into a war that nobody ordered. */
    int tier = window_is_empty(enemies[own_tier]) ? TIER_GROUND : own_tier;
    if (window_is_empty(enemies[tier]))
        return 0;
    Cell offset = presence_nearest(enemies[tier], actor->salt);
    int city = war_city_at(war, war_shift(war, actor->cell, offset));
    if (city != actor->troop->post && war->cities[city].owner != actor->nation)
        return 0;
    return own_tier == TIER_AIR ? flight_toward(actor, offset) : walk_toward(actor, offset);
}

static int act(const Actor *actor) {
    if (actor->troop->kind == TROOP_BOMBER)
        return flight_in_formation(actor);
    int ticks = actor->troop->target ? shoot_again(actor) : 0;
    if (ticks)
        return ticks;

    static const Armour armour_of[TIER_COUNT] = {ARMOUR_FOOT, ARMOUR_FIGHTER, ARMOUR_STONE};
    Window enemies[TIER_COUNT], any = {};
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        uint16_t harms = actor->rule->weapon.damage[armour_of[tier]] ? UINT16_MAX : 0;
        enemies[tier] = presence_of_enemies(actor->war, actor->nation, tier, actor->cell) &
                        actor->war->circles[TROOP_SIGHT] & harms;
        any |= enemies[tier];
    }
    bool at_peace = window_is_empty(any);
    ticks = at_peace ? 0 : fight(actor, enemies);
    if (ticks)
        return ticks;
    return actor->rule->tier == TIER_AIR ? flight_to_post(actor, at_peace) : walk_to_post(actor, at_peace);
}

VECTORISED TaskResult conduct_update(void *state, Slice *slice, Decision *) {
    War *war = state;
    uint8_t now = war_clock(war, 0), *alarms = troop_alarm(war, 0);
    for (uint32_t turn; slice_take(slice, &turn);) {
        int nation = war_nation_in_turn(war, turn);
        uint8_t *alarm = alarms + nation * TROOP_SLOTS, *end = alarm + TROOP_SLOTS;
        for (; (alarm = memchr(alarm, now, (size_t)(end - alarm))); alarm++) {
            int id = (int)(alarm - alarms);
            Troop *troop = troop_of(war, id);
            Actor actor = {.war = war,
                           .troop = troop,
                           .rule = &troop_rules[troop->kind],
                           .id = id,
                           .nation = nation,
                           .cell = troop_cell(troop),
                           .salt = (uint32_t)random_next(&war->chance)};
            *alarm = war_clock(war, act(&actor));
        }
    }
    return TASK_DONE;
}
