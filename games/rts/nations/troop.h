/* The roster: troops come, move, change posts and go through here, which keeps every tally right. */
#ifndef KUMITE_NATIONS_TROOP_H
#define KUMITE_NATIONS_TROOP_H

#include "games/rts/nations/presence.h"

enum { CLOCK_PERIOD = 255 };

/* The time as an alarm holds it: never 0, which is the alarm of a free slot. */
static inline uint8_t war_clock(const War *war, int ticks_ahead) {
    return (uint8_t)(1 + (uint32_t)(war_tick(war) + ticks_ahead) % CLOCK_PERIOD);
}

static inline Troop *troop_of(const War *war, int id) {
    return (Troop *)store_all(&war->store, OBJECT_TROOP) + id;
}

static inline uint8_t *troop_alarm(const War *war, int id) {
    return (uint8_t *)store_all(&war->store, OBJECT_ALARM) + id;
}

static inline int troop_nation(int id) {
    return (int)((unsigned)id / TROOP_SLOTS);
}

static inline Cell troop_cell(const Troop *troop) {
    return cell_at(troop->x, troop->y);
}

/* The troop on a cell of the ground or the air, or 0. */
static inline int troop_at(const War *war, int tier, Cell cell) {
    return war->occupants[tier][grid_index(war->grid, cell)];
}

/* Finds the free cell of a city that is nearest to `near`. False if there is none, or the nation can have no
   more of this kind. A troop on the ground needs a way to the hall, and no enemy building under it. */
bool troop_find_room(const War *war, int nation, TroopKind kind, Cell near, Cell *room);

/* Puts a new troop on a cell that troop_find_room() gave, posted to that city. Returns its ID. */
int troop_create(War *war, int nation, TroopKind kind, Cell cell);

void troop_remove(War *war, int id);

/* Takes HP from a troop, and removes it if it has none left. */
void troop_hurt(War *war, int id, int damage);

void troop_post(War *war, int id, int city);

/* Counts a troop into (1) or out of (-1) the tallies of a city. */
static inline void troop_tally(War *war, int id, int city, int sign) {
    int kind = troop_of(war, id)->kind, worth = sign * troop_worth(kind);
    City *place = &war->cities[city];
    place->present[kind] = (uint16_t)(place->present[kind] + worth);
    place->present_of[troop_nation(id)][kind] = (uint16_t)(place->present_of[troop_nation(id)][kind] + worth);
}

/* Takes a troop off its cell, or puts it there. */
static inline void troop_mark(War *war, int id, Cell cell, bool there) {
    int tier = troop_rules[troop_of(war, id)->kind].tier;
    war->occupants[tier][grid_index(war->grid, cell)] = (uint16_t)(there ? id : 0);
    presence_flip(war, troop_nation(id), tier, cell);
}

/* Sets a troop that has been taken off its cell down on a free one. */
static inline void troop_land(War *war, int id, Cell to) {
    Troop *troop = troop_of(war, id);
    int from_city = war_city_at(war, troop_cell(troop)), to_city = war_city_at(war, to);
    if (from_city != to_city) {
        troop_tally(war, id, from_city, -1);
        troop_tally(war, id, to_city, 1);
    }
    troop_mark(war, id, to, true);
    troop->x = (uint8_t)to.x;
    troop->y = (uint8_t)to.y;
}

static inline void troop_move(War *war, int id, Cell to) {
    troop_mark(war, id, troop_cell(troop_of(war, id)), false);
    troop_land(war, id, to);
}

#endif
