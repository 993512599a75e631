#include "games/rts/nations/flight.h"

#include "games/rts/nations/combat.h"
#include "games/rts/nations/wing.h"

int flight_toward(const Actor *actor, Cell offset) {
    War *war = actor->war;
    Cell ahead = flight_step(offset);
    Cell left = flight_step(cell_at(ahead.x + ahead.y, ahead.y - ahead.x));
    Cell right = flight_step(cell_at(ahead.x - ahead.y, ahead.y + ahead.x));
    const Cell steps[] = {ahead, actor->salt & 1 ? left : right, actor->salt & 1 ? right : left,
                          cell_at(2 * ahead.x, 2 * ahead.y)};
    enum { LEAP = 3 }; /* the last of them */
    bool adjacent = cell_equals(ahead, offset);
    for (int i = 0; i <= (adjacent ? 0 : LEAP); i++) {
        Cell to = war_shift(war, actor->cell, steps[i]);
        if (grid_contains(war->grid, to) && !troop_at(war, TIER_AIR, to)) {
            troop_move(war, actor->id, to);
            return actor->rule->step_ticks * (i == LEAP ? 2 : 1);
        }
    }
    return 0;
}

int flight_in_formation(const Actor *actor) {
    War *war = actor->war;
    Troop *troop = actor->troop;
    const Wing *wing = &war->nations[actor->nation].wing;
    int ticks = flight_toward(actor, war_offset(war, actor->cell, wing_cell(war, wing, troop->place)));
    if (ticks && wing->phase == WING_RAIDS && troop->bombs &&
        war_city_at(war, troop_cell(troop)) == wing->city) {
        troop->bombs--;
        combat_bomb(war, actor->nation, troop_cell(troop));
    }
    return ticks ? ticks : wing->phase == WING_RESTS ? actor_rest(actor) : WING_STEP_TICKS;
}

int flight_to_post(const Actor *actor, bool at_peace) {
    War *war = actor->war;
    Cell way = war_offset(war, actor->cell, war->cities[actor->troop->post].hall);
    int distance = cell_distance(cell_at(0, 0), way);
    bool crowded = distance <= actor_crowd_radius(actor) &&
                   troop_at(war, TIER_AIR, war_shift(war, actor->cell, flight_step(way)));
    if (distance <= CAMP_RADIUS || crowded)
        return actor_rest(actor);
    /* The cheap rule: several cells at once, if the last is free. */
    Cell ahead = flight_step(way),
         far = war_shift(war, actor->cell, cell_at(STRIDE * ahead.x, STRIDE * ahead.y));
    bool has_room = abs(way.x) >= STRIDE * abs(ahead.x) && abs(way.y) >= STRIDE * abs(ahead.y);
    if (at_peace && actor_coarseness(actor) > 1 && has_room && !troop_at(war, TIER_AIR, far)) {
        troop_move(war, actor->id, far);
        return STRIDE * actor->rule->step_ticks;
    }
    int ticks = flight_toward(actor, way);
    return ticks ? ticks : QUEUE_TICKS;
}
