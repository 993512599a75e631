/* The chain of command: an army of three wings of squads, with broken squads nested in whole ones. */
#include <assert.h>
#include <limits.h>

#include "games/base/bounds.h"
#include "games/rts/tactics/parts.h"

const char *const tactics_place_names[] = {"home", "left", "centre", "right", "raid", nullptr};

static const uint8_t WING_PLACES[] = {PLACE_CENTRE, PLACE_LEFT, PLACE_RIGHT};

static uint32_t wing_of(uint32_t squad) {
    return FIRST_WING + (squad - FIRST_SQUAD) % COUNT_OF(WING_PLACES);
}

uint32_t groups_wing_place(uint32_t squad) {
    return WING_PLACES[wing_of(squad) - FIRST_WING];
}

void groups_count(Side *side, uint32_t group, int change) {
    for (;; group = side->groups[group].parent) {
        side->groups[group].living = (uint16_t)(side->groups[group].living + change);
        if (group == ARMY)
            return;
    }
}

void groups_form(Battle *battle, int32_t seat) {
    Side *side = &battle->sides[seat];
    side->groups[ARMY] = (Group){.parent = ARMY, .place = PLACE_CENTRE};
    for (uint32_t wing = FIRST_WING; wing < FIRST_SQUAD; wing++)
        side->groups[wing] = (Group){.parent = ARMY, .place = WING_PLACES[wing - FIRST_WING]};
    for (uint32_t squad = FIRST_SQUAD; squad < battle->group_count; squad++)
        side->groups[squad] =
            (Group){.parent = (uint16_t)wing_of(squad), .place = (uint16_t)groups_wing_place(squad)};
    for (uint32_t id = battle_id(battle, seat, 0); id < battle_id(battle, seat, battle->units); id++)
        groups_count(side, battle_squad(battle, id), battle_vitals(battle, id)->hp > 0);
}

/* The first survivor of a squad's own units, or NOBODY. */
static uint32_t first_survivor(const Battle *battle, int32_t seat, uint32_t squad) {
    uint32_t first = (squad - FIRST_SQUAD) * SQUAD_SIZE;
    for (uint32_t number = first; number < first + SQUAD_SIZE && number < battle->units; number++)
        if (battle_vitals(battle, battle_id(battle, seat, number))->hp > 0)
            return battle_id(battle, seat, number);
    return NOBODY;
}

uint32_t groups_captain(const Battle *battle, int32_t seat, uint32_t group) {
    uint32_t captain = group >= FIRST_SQUAD ? first_survivor(battle, seat, group) : NOBODY;
    for (uint32_t squad = FIRST_SQUAD; captain == NOBODY && squad < battle->group_count; squad++)
        if (group_is_under(&battle->sides[seat], squad, group))
            captain = first_survivor(battle, seat, squad);
    assert(captain != NOBODY);
    return captain;
}

void groups_order(Battle *battle, int32_t seat, uint32_t group, uint32_t place) {
    Side *side = &battle->sides[seat];
    for (uint32_t under = 0; under < battle->group_count; under++)
        if (group_is_under(side, under, group))
            side->groups[under].place = (uint16_t)place;
}

static bool takes_orders(const Side *side, uint32_t group) {
    return side->groups[group].living > 0 && side->groups[group].parent < FIRST_SQUAD;
}

/* Nests a broken squad in the nearest whole one, if there is any. */
static void regroup(Battle *battle, int32_t seat, uint32_t squad) {
    Side *side = &battle->sides[seat];
    Cell own = battle_body(battle, groups_captain(battle, seat, squad))->cell;
    uint32_t host = NOBODY;
    int nearest = INT_MAX;
    for (uint32_t other = FIRST_SQUAD; other < battle->group_count; other++) {
        if (!takes_orders(side, other) || side->groups[other].living <= REGROUP_SIZE)
            continue;
        int distance = cell_distance(own, battle_body(battle, groups_captain(battle, seat, other))->cell);
        host = distance < nearest ? other : host;
        nearest = least(nearest, distance);
    }
    if (host == NOBODY)
        return;
    Group *group = &side->groups[squad];
    groups_count(side, group->parent, -group->living);
    group->parent = (uint16_t)host;
    groups_count(side, host, group->living);
    groups_order(battle, seat, squad, side->groups[host].place);
}

/* Counts the enemies that anybody has just spotted, each at the place that it is nearest to. */
static void gather_reports(Battle *battle, int32_t seat) {
    uint16_t *reported = battle->sides[seat].reported;
    memset(reported, 0, sizeof battle->sides[seat].reported);
    for (uint32_t id = battle_id(battle, !seat, 0); id < battle_id(battle, !seat, battle->units); id++) {
        if (battle_marks(battle, id)->spotted_until <= battle_tick(battle))
            continue;
        int nearest = INT_MAX; /* the steps and the place in one number */
        for (uint32_t place = 0; place < PLACE_COUNT; place++) {
            int steps = battle_route_steps(battle, place_for(seat, place), battle_body(battle, id)->cell);
            nearest = least(nearest, steps * PLACE_COUNT + (int)place);
        }
        reported[nearest % PLACE_COUNT]++;
    }
}

TaskResult groups_ask(Battle *battle, int32_t seat, Slice *slice, Decision *next) {
    const Side *side = &battle->sides[seat];
    for (uint32_t group; slice_take(slice, &group);) {
        if (group == ARMY)
            gather_reports(battle, seat);
        if (battle->regroups && group >= FIRST_SQUAD && takes_orders(side, group) &&
            side->groups[group].living <= REGROUP_SIZE)
            regroup(battle, seat, group);
        if (takes_orders(side, group)) {
            *next = (Decision){.seat = seat, .actor = (int32_t)group, .topic = TOPIC_ORDER};
            return TASK_ASKS;
        }
    }
    return TASK_DONE;
}
