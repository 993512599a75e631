#include "games/rts/nations/troop.h"

#include <assert.h>

#include "games/rts/nations/wing.h"

static bool has_room(const War *war, int nation, int tier, const City *city, Cell cell) {
    if (troop_at(war, tier, cell))
        return false;
    bool stopped = city->owner != nation && war->plot_hp[grid_index(war->grid, cell)];
    return tier == TIER_AIR || (plots_have(city->land, city_plot(city, cell)) && !stopped);
}

bool troop_find_room(const War *war, int nation, TroopKind kind, Cell near, Cell *room) {
    const Nation *owner = &war->nations[nation];
    if (owner->troops == TROOP_SLOTS - 1 || (kind == TROOP_BOMBER && owner->troops_of[kind] == WING_PLACES))
        return false;
    const City *city = &war->cities[war_city_at(war, near)];
    Plots tried = 0;
    for (Plots ring = plots_only(city_plot(city, near)); ring; ring = plots_beside(tried) & ~tried) {
        tried |= ring;
        for (; ring; ring &= ring - 1) {
            *room = city_cell(city, plots_first(ring));
            if (has_room(war, nation, troop_rules[kind].tier, city, *room))
                return true;
        }
    }
    return false;
}

static void count_posted(War *war, int id, int sign) {
    const Troop *troop = troop_of(war, id);
    uint16_t *posted = &war->cities[troop->post].posted[troop_nation(id)];
    *posted = (uint16_t)(*posted + sign * troop_worth(troop->kind));
}

/* Counts a troop into (1) or out of (-1) the war. */
static void enrol(War *war, int id, int sign) {
    const Troop *troop = troop_of(war, id);
    Nation *nation = &war->nations[troop_nation(id)];
    nation->troops += sign;
    nation->troops_of[troop->kind] += sign;
    troop_tally(war, id, war_city_at(war, troop_cell(troop)), sign);
    troop_mark(war, id, troop_cell(troop), sign > 0);
    if (troop->kind == TROOP_BOMBER)
        nation->wing.places ^= (uint16_t)(1U << troop->place);
    else
        count_posted(war, id, sign);
}

int troop_create(War *war, int nation, TroopKind kind, Cell cell) {
    const uint8_t *alarms = troop_alarm(war, nation * TROOP_SLOTS);
    const uint8_t *free_slot = memchr(alarms + 1, 0, TROOP_SLOTS - 1);
    assert(free_slot);
    int id = nation * TROOP_SLOTS + (int)(free_slot - alarms);

    Troop *troop = store_request(&war->store, OBJECT_TROOP, (uint32_t)id, nullptr);
    *troop = (Troop){
        .kind = (uint8_t)kind, .hp = troop_rules[kind].hp, .x = (uint8_t)cell.x, .y = (uint8_t)cell.y};
    if (kind == TROOP_BOMBER)
        troop->place = wing_free_place(war, nation, cell);
    else
        troop->post = (uint8_t)war_city_at(war, cell);
    uint8_t *alarm = store_request(&war->store, OBJECT_ALARM, (uint32_t)id, nullptr);
    *alarm = war_clock(war, 1);
    enrol(war, id, 1);
    return id;
}

void troop_remove(War *war, int id) {
    enrol(war, id, -1);
    store_release(&war->store, OBJECT_TROOP, (uint32_t)id);
    store_release(&war->store, OBJECT_ALARM, (uint32_t)id);
}

void troop_hurt(War *war, int id, int damage) {
    Troop *troop = troop_of(war, id);
    if (damage < troop->hp)
        troop->hp = (uint8_t)(troop->hp - damage);
    else
        troop_remove(war, id);
}

void troop_post(War *war, int id, int city) {
    Troop *troop = troop_of(war, id);
    count_posted(war, id, -1);
    troop->post = (uint8_t)city;
    troop->resting = false;
    count_posted(war, id, 1);
}
