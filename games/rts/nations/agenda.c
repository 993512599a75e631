#include "games/rts/nations/agenda.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/troop.h"

static void add_site(Candidates *candidates, int site) {
    candidates->sites[candidates->site_count++] = (uint32_t)site;
}

/* Returns its row, with no site legal. */
static uint64_t *add_deed(Candidates *candidates, int order) {
    candidates->deeds[candidates->deed_count] = (uint32_t)order;
    uint64_t *row = candidates_row(candidates, candidates->deed_count++);
    for (uint32_t word = 0; word < candidates_words(candidates); word++)
        row[word] = 0;
    return row;
}

static void allow(uint64_t *row, uint32_t site) {
    row[site / 64] |= UINT64_C(1) << site % 64;
}

static void add_deed_from(Candidates *candidates, int order, uint32_t first_site) {
    uint64_t *row = add_deed(candidates, order);
    for (uint32_t site = first_site; site < candidates->site_count; site++)
        allow(row, site);
}

static void list_buildings(const City *city, Candidates *candidates) {
    for (uint32_t plot = 0; plot < CITY_PLOTS; plot++)
        candidates->sites[plot] = plot;
    candidates->site_count = CITY_PLOTS;
    allow(add_deed(candidates, ORDER_WAIT), (uint32_t)city_plot(city, city->hall));
    for (int kind = PLOT_HOUSE; kind < PLOT_KINDS; kind++) {
        Plots room = city_room_for(city, kind);
        uint64_t *row = add_deed(candidates, ORDER_TO_BUILD(kind));
        row[0] = (uint64_t)room;
        row[1] = (uint64_t)(room >> 64);
    }
}

static void list_troops(const War *war, int nation, Candidates *candidates) {
    for (const City *city = war->cities; city < war->cities + war->city_count; city++)
        for (int factory = 0; factory < CITY_FACTORIES && city->owner == nation; factory++)
            if (city_factory_is_idle(war, city, factory))
                add_site(candidates, city->factory_cell[factory]);
    allow(add_deed(candidates, ORDER_WAIT), 0);
    for (TroopKind kind = 0; kind < TROOP_COMMANDO; kind++) {
        uint64_t *row = add_deed(candidates, (int)ORDER_TO_PRODUCE(kind));
        for (uint32_t site = 0; site < candidates->site_count; site++) {
            uint32_t index = candidates->sites[site];
            Cell room;
            if (war->plots[index] == troop_rules[kind].factory &&
                troop_find_room(war, nation, kind, grid_cell(war->grid, index), &room))
                allow(row, site);
        }
    }
}

static void list_targets(const War *war, int nation, Candidates *candidates) {
    for (int city = 0; city < war->city_count; city++)
        if (war->cities[city].owner != nation && war->cities[city].watchers >> nation & 1)
            add_site(candidates, city);
    add_deed_from(candidates, ORDER_TARGET, 0);
}

static void list_marches(const War *war, int city, Candidates *candidates) {
    add_site(candidates, city);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (war->cities[city].neighbours[direction] != city)
            add_site(candidates, war->cities[city].neighbours[direction]);
    add_deed_from(candidates, ORDER_MARCH, 0);
}

/* A wing may bomb any foreign city, and invaders in its own. */
static void list_raids(const War *war, int nation, Candidates *candidates) {
    int base = war->nations[nation].wing.city;
    add_site(candidates, base);
    for (int city = 0; city < war->city_count; city++)
        if (city != base &&
            (war->cities[city].owner != nation || city_foreign_worth(&war->cities[city], nation)))
            add_site(candidates, city);
    allow(add_deed(candidates, ORDER_WAIT), 0);
    add_deed_from(candidates, ORDER_RAID, 1);
}

static void list_calls(const War *war, int nation, Candidates *candidates) {
    for (int city = 0; city < war->city_count; city++)
        if (partner_can_act(war, nation, city))
            add_site(candidates, city);
    allow(add_deed(candidates, ORDER_WAIT), 0);
    add_deed_from(candidates, ORDER_CALL, 0);
}

void agenda_list(const void *state, Decision decision, Candidates *candidates) {
    const War *war = state;
    candidates->site_count = candidates->deed_count = 0;
    switch (decision.topic) {
    case TOPIC_BUILD:
        list_buildings(&war->cities[decision.actor], candidates);
        break;
    case TOPIC_PRODUCE:
        list_troops(war, decision.seat, candidates);
        break;
    case TOPIC_WAR:
        list_targets(war, decision.seat, candidates);
        break;
    case TOPIC_MARCH:
        list_marches(war, decision.actor, candidates);
        break;
    case TOPIC_RAID:
        list_raids(war, decision.seat, candidates);
        break;
    default:
        list_calls(war, decision.seat, candidates);
    }
}
