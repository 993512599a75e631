#include "games/rts/nations/order.h"

#include <stdio.h>

#include "games/rts/nations/city.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"
#include "games/rts/nations/wing.h"

enum { IDLE_CITY_TICKS = 15 * SECOND }; /* how long a city that was told to wait is not asked again */

const char *const order_names[] = {"wait",     "house",    "market",   "barracks", "tank_works",
                                   "airfield", "wall",     "fortress", "anti_air", "road",
                                   "bridge",   "infantry", "tank",     "fighter",  "bomber",
                                   "target",   "march",    "raid",     "call",     nullptr};

static void build(War *war, int city, Move move) {
    City *place = &war->cities[city];
    if (move.deed == ORDER_WAIT) {
        place->builders_free = war_tick(war) + IDLE_CITY_TICKS;
        return;
    }
    PlotKind kind = order_building(move.deed);
    war->nations[place->owner].gold -= city_price_of(place, kind);
    place->builders_free = war_tick(war) + plot_rules[kind].work_ticks;
    Cell cell = city_cell(place, (int)move.site);
    city_raise(war, cell, kind);
    if (kind == PLOT_BRIDGE)
        route_add_bridge(war, cell);
}

static void produce(War *war, int nation, Move move) {
    if (move.deed == ORDER_WAIT) {
        war->nations[nation].production_held = true;
        return;
    }
    TroopKind kind = order_troop(move.deed);
    Cell cell = grid_cell(war->grid, move.site), room = cell;
    City *city = &war->cities[war_city_at(war, cell)];
    for (int factory = 0; factory < CITY_FACTORIES; factory++)
        if (city->factory_free[factory] && city->factory_cell[factory] == move.site)
            city->factory_free[factory] = war_tick(war) + troop_rules[kind].work_ticks;
    war->nations[nation].gold -= troop_rules[kind].cost;
    if (troop_find_room(war, nation, kind, cell, &room))
        troop_create(war, nation, kind, room);
}

/* A straggler whom the new route does not reach keeps his post, and follows with the next order. */
static void march(War *war, int nation, int from, int to) {
    int worth_to_find = from == to ? 0 : war->cities[from].posted[nation];
    for (int id = nation * TROOP_SLOTS; worth_to_find > 0; id++) {
        const Troop *troop = troop_of(war, id);
        if (troop->post != from || !troop->hp || troop->kind == TROOP_BOMBER)
            continue;
        worth_to_find -= troop_worth(troop->kind);
        if (troop->kind == TROOP_FIGHTER || route_steps(war, to, troop_cell(troop)) != ROUTE_FAR)
            troop_post(war, id, to);
    }
}

void order_play(void *state, Decision decision, Move move) {
    War *war = state;
    if (decision.topic == TOPIC_BUILD)
        build(war, decision.actor, move);
    else if (decision.topic == TOPIC_PRODUCE)
        produce(war, decision.seat, move);
    else if (move.deed == ORDER_TARGET)
        war->nations[decision.seat].target = (int32_t)move.site;
    else if (move.deed == ORDER_MARCH)
        march(war, decision.seat, decision.actor, (int)move.site);
    else if (move.deed == ORDER_RAID)
        wing_launch(war, decision.seat, (int)move.site);
    else if (move.deed == ORDER_CALL)
        partner_act(war, decision.seat, (int)move.site);
}

Cell order_site_cell(const War *war, Decision decision, uint32_t site) {
    if (decision.topic == TOPIC_BUILD)
        return city_cell(&war->cities[decision.actor], (int)site);
    return decision.topic == TOPIC_PRODUCE ? grid_cell(war->grid, site) : war->cities[site].hall;
}

void order_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    const War *war = state;
    if (move.deed == ORDER_WAIT) {
        snprintf(name, GAME_MOVE_NAME_SIZE, "wait");
        return;
    }
    Cell cell = order_site_cell(war, decision, move.site);
    const char *deed =
        move.deed == ORDER_CALL ? partner_name(war->nations[decision.seat].partner) : order_names[move.deed];
    snprintf(name, GAME_MOVE_NAME_SIZE, "%s %d,%d", deed, cell.x, cell.y);
}
