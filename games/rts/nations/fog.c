#include "games/rts/nations/fog.h"

#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"

enum { GUESSED_GARRISON = 8 }; /* the most troops that are imagined in one unseen city */

typedef struct {
    uint8_t kind, hp;
    Cell cell;
} Sighting;

/* The post of a troop whose orders are unknown: the city that it is in or, if that is cut off from it, the
   first one that it can reach. */
static int guess_post(const War *war, Cell cell) {
    int city = war_city_at(war, cell);
    for (int other = 0; route_steps(war, city, cell) == ROUTE_FAR; other++)
        city = other;
    return city;
}

/* Takes all of a rival's troops off the map, and lists those that the seat sees, in the order of the map. */
static int withdraw_troops(War *war, int seat, int rival, Sighting *sightings) {
    int count = 0;
    for (int tier = TIER_GROUND; tier <= TIER_AIR; tier++)
        for (uint32_t index = 0; index < grid_size(war->grid); index++) {
            int id = war->occupants[tier][index];
            if (!id || troop_nation(id) != rival)
                continue;
            const Troop *troop = troop_of(war, id);
            if (city_is_seen(&war->cities[war_city_at(war, troop_cell(troop))], seat))
                sightings[count++] = (Sighting){troop->kind, troop->hp, troop_cell(troop)};
            troop_remove(war, id);
        }
    return count;
}

/* The troops that are seen come back with nothing but what is seen of them: even their slots would tell of
   others. */
static void redraw_rival(War *war, int seat, int rival) {
    Sighting sightings[TROOP_SLOTS];
    int count = withdraw_troops(war, seat, rival, sightings);
    Nation *nation = &war->nations[rival];
    memset(&nation->gold, 0, sizeof *nation - offsetof(Nation, gold));
    nation->target = -1;
    nation->aggressor = NOBODY;
    nation->gold = (int32_t)random_below(&war->chance, STARTING_GOLD);
    nation->partner_free =
        war_tick(war) + (int32_t)random_below(&war->chance, partner_rest_ticks[nation->partner]);

    for (const Sighting *seen = sightings; seen < sightings + count; seen++) {
        int id = troop_create(war, rival, seen->kind, seen->cell);
        troop_of(war, id)->hp = seen->hp;
        if (troop_rules[seen->kind].tier == TIER_GROUND)
            troop_post(war, id, guess_post(war, seen->cell));
    }
}

static void redraw_city(War *war, int seat, City *city) {
    city->builders_free = war_tick(war);
    for (int factory = 0; factory < CITY_FACTORIES; factory++)
        if (city->factory_free[factory])
            city->factory_free[factory] =
                war_tick(war) + 1 + (int32_t)random_below(&war->chance, PAYDAY_TICKS);
    for (int row = 0; row < CITY_SIZE; row++)
        memset(&war->traffic[grid_index(war->grid, city_cell(city, row * CITY_SIZE))], 0, CITY_SIZE);

    if (city->owner == NOBODY || city_is_seen(city, seat))
        return;
    for (uint32_t left = random_below(&war->chance, GUESSED_GARRISON + 1); left > 0; left--) {
        TroopKind kind = random_below(&war->chance, TROOP_BOMBER);
        Cell room;
        if (troop_find_room(war, city->owner, kind, city->hall, &room))
            troop_create(war, city->owner, kind, room);
    }
}

void fog_redraw(void *state, int32_t seat, uint64_t seed) {
    War *war = state;
    war->chance = (Random){seed};
    for (int rival = 0; rival < war->nation_count; rival++)
        if (rival != seat)
            redraw_rival(war, seat, rival);
    for (City *city = war->cities; city < war->cities + war->city_count; city++)
        if (city->owner != seat)
            redraw_city(war, seat, city);
    for (int id = seat * TROOP_SLOTS; id < (seat + 1) * TROOP_SLOTS; id++)
        troop_of(war, id)->target = 0; /* the slots that they named have been dealt anew */
}
