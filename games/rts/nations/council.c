#include "games/rts/nations/council.h"

#include <stdio.h>

#include "games/rts/nations/city.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"
#include "games/rts/nations/wing.h"

enum { IDLE_CITY_TICKS = 15 * SECOND }; /* how long a city that was told to wait is not asked again */

const char *const topic_names[] = {"build", "produce", "war", "march", "raid", "partner", NULL};

const char *const order_names[] = {"wait",     "house",    "market",   "barracks", "tank_works",
                                   "airfield", "wall",     "fortress", "anti_air", "road",
                                   "bridge",   "infantry", "tank",     "fighter",  "bomber",
                                   "target",   "march",    "raid",     "call",     NULL};

/* ---- Who is asked ---- */

/* Whether a nation has something to decide on a topic. It may set the actor. */
typedef bool Question(const War *war, int nation, int32_t *actor);

static inline TaskResult ask_nations(const War *war, Slice *slice, Topic topic, Question *question,
                                     Decision *next) {
    for (uint32_t turn; slice_take(slice, &turn);) {
        int nation = war_nation_in_turn(war, turn);
        int32_t actor = nation;
        if (!war->nations[nation].fell && question(war, nation, &actor)) {
            *next = (Decision){.seat = nation, .actor = actor, .topic = (int32_t)topic};
            return TASK_ASKS;
        }
    }
    return TASK_DONE;
}

/* The city whose builders have been idle longest. */
static bool can_build(const War *war, int nation, int32_t *actor) {
    if (war->nations[nation].gold < 0)
        return false;
    int32_t earliest = war_tick(war) + 1;
    for (int city = 0; city < war->city_count; city++) {
        const City *place = &war->cities[city];
        if (place->owner == nation && place->builders_free < earliest && !city_is_invaded(place)) {
            earliest = place->builders_free;
            *actor = city;
        }
    }
    return earliest <= war_tick(war);
}

static bool is_idle(const War *war, const City *city, int factory) {
    return city->factory_free[factory] && city->factory_free[factory] <= war_tick(war) &&
           !city_is_invaded(city);
}

static bool can_produce(const War *war, int nation, int32_t *actor) {
    (void)actor;
    const Nation *asked = &war->nations[nation];
    if (asked->gold < 0 || asked->troops >= nation_supply(asked) || asked->production_held)
        return false;
    for (const City *city = war->cities; city < war->cities + war->city_count; city++)
        for (int factory = 0; factory < CITY_FACTORIES && city->owner == nation; factory++)
            if (is_idle(war, city, factory))
                return true;
    return false;
}

/* A nation that stands always has a border with somebody. */
static bool can_choose_target(const War *war, int nation, int32_t *actor) {
    (void)actor;
    return war->nations[nation].cities < war->city_count;
}

static bool can_raid(const War *war, int nation, int32_t *actor) {
    (void)actor;
    return wing_is_ready(war, nation);
}

static bool can_call(const War *war, int nation, int32_t *actor) {
    (void)actor;
    for (int city = 0; city < war->city_count && war->nations[nation].partner_free <= war_tick(war); city++)
        if (partner_can_act(war, nation, city))
            return true;
    return false;
}

TaskResult council_ask_build(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_BUILD, can_build, next);
}

/* A nation is asked again and again, until it waits or can produce no more. */
TaskResult council_ask_produce(void *state, Slice *slice, Decision *next) {
    War *war = state;
    if (ask_nations(war, slice, TOPIC_PRODUCE, can_produce, next) == TASK_ASKS) {
        slice->next--;
        return TASK_ASKS;
    }
    for (int nation = 0; nation < war->nation_count; nation++)
        war->nations[nation].production_held = false;
    return TASK_DONE;
}

TaskResult council_ask_war(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_WAR, can_choose_target, next);
}

TaskResult council_ask_raid(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_RAID, can_raid, next);
}

TaskResult council_ask_partner(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_PARTNER, can_call, next);
}

/* The troops of one nation that are posted to one city are a force. It is asked where to go once some of it
   has got there. The objects are every city for the first nation in turn, then every city for the next. */
TaskResult council_ask_march(void *state, Slice *slice, Decision *next) {
    const War *war = state;
    for (uint32_t force; slice_take(slice, &force);) {
        int city = (int)force % war->city_count,
            nation = war_nation_in_turn(war, force / (uint32_t)war->city_count);
        if (war->cities[city].posted[nation] && worth_sum(war->cities[city].present_of[nation])) {
            *next = (Decision){.seat = nation, .actor = city, .topic = TOPIC_MARCH};
            return TASK_ASKS;
        }
    }
    return TASK_DONE;
}

/* ---- What may be chosen ---- */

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
            if (is_idle(war, city, factory))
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

void council_list(const void *state, Decision decision, Candidates *candidates) {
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

/* ---- What a choice does ---- */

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
    int unseen = from == to ? 0 : war->cities[from].posted[nation];
    for (int id = nation * TROOP_SLOTS; unseen > 0; id++) {
        const Troop *troop = troop_of(war, id);
        if (troop->post != from || !troop->hp || troop->kind == TROOP_BOMBER)
            continue;
        unseen -= troop_worth(troop->kind);
        if (troop->kind == TROOP_FIGHTER || route_steps(war, to, troop_cell(troop)) != ROUTE_FAR)
            troop_post(war, id, to);
    }
}

void council_play(void *state, Decision decision, Move move) {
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

Cell council_site_cell(const War *war, Decision decision, uint32_t site) {
    if (decision.topic == TOPIC_BUILD)
        return city_cell(&war->cities[decision.actor], (int)site);
    return decision.topic == TOPIC_PRODUCE ? grid_cell(war->grid, site) : war->cities[site].hall;
}

void council_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    const War *war = state;
    if (move.deed == ORDER_WAIT) {
        snprintf(name, GAME_MOVE_NAME_SIZE, "wait");
        return;
    }
    Cell cell = council_site_cell(war, decision, move.site);
    const char *deed =
        move.deed == ORDER_CALL ? partner_name(war->nations[decision.seat].partner) : order_names[move.deed];
    snprintf(name, GAME_MOVE_NAME_SIZE, "%s %d,%d", deed, cell.x, cell.y);
}
