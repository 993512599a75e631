#include "games/rts/nations/walk.h"

#include "games/rts/nations/combat.h"
#include "games/rts/nations/route.h"
#include "games/rts/sight.h"

static bool is_enemy_building(const Actor *actor, Cell cell) {
    const War *war = actor->war;
    return war->plot_hp[grid_index(war->grid, cell)] && war_owner_at(war, cell) != actor->nation;
}

/* The troop's own cell in its route. */
static const uint8_t *route_here(const Actor *actor) {
    int post = actor->troop->post;
    return &route_of(actor->war, post)
                ->steps[grid_index(ROUTE_GRID, route_cell(actor->war, post, actor->cell))];
}

/* In half steps over open ground. */
static int going(const War *war, Cell cell) {
    uint32_t index = grid_index(war->grid, cell);
    return war->plots[index] >= PLOT_ROAD ? 1 : war->plot_hp[index] ? 3 : 2;
}

/* Leaves a footprint, which shows where a road would help, and returns the time that the step takes. */
static int tread(const Actor *actor, Cell cell) {
    War *war = actor->war;
    uint8_t *traffic = &war->traffic[grid_index(war->grid, cell)];
    if (*traffic < UINT8_MAX && war_owner_at(war, cell) == actor->nation)
        ++*traffic;
    return actor->rule->step_ticks * going(war, cell) / 2;
}

/* Changes places with a friend who is bound elsewhere, if the friend is at rest or gains by it. One who is
   bound the same way and rests at the edge of the camp is roused, so that it cannot block a bridge or a
   pass for ever. */
static int pass(const Actor *actor, int friend, Cell to) {
    War *war = actor->war;
    Troop *other = troop_of(war, friend);
    if (troop_nation(friend) != actor->nation)
        return 0;
    if (other->post == actor->troop->post) {
        other->resting &= *route_here(actor) <= actor_crowd_radius(actor);
        return 0;
    }
    int steps = route_steps(war, other->post, actor->cell);
    if (steps == ROUTE_FAR || is_enemy_building(actor, actor->cell) ||
        (!other->resting && steps > route_steps(war, other->post, to)))
        return 0;
    troop_mark(war, friend, to, false);
    troop_move(war, actor->id, to);
    troop_land(war, friend, actor->cell);
    return tread(actor, to);
}

/* Steps in the best of a set of directions: onto a road, open ground or its own building, in that order. If
   none is free it attacks an enemy building in the way, or passes a friend. */
static int advance(const Actor *actor, unsigned directions) {
    enum { BUILDING = 4, TROOP, NONE }; /* each worse than any going() */
    War *war = actor->war;
    int best = NONE;
    Cell to = actor->cell;
    for (; directions; directions &= directions - 1) {
        int direction = __builtin_ctz(directions);
        Cell cell = war_shift(war, actor->cell, direction_offset(direction));
        int kind = is_enemy_building(actor, cell)     ? BUILDING
                   : troop_at(war, TIER_GROUND, cell) ? TROOP
                                                      : going(war, cell);
        if (kind < best || (kind == best && actor->salt >> direction & 1)) {
            best = kind;
            to = cell;
        }
    }
    if (best < BUILDING) {
        troop_move(war, actor->id, to);
        return tread(actor, to);
    }
    if (best == BUILDING) {
        combat_storm(war, &actor->rule->weapon, actor->nation, to);
        return RELOAD_TICKS;
    }
    return best == TROOP ? pass(actor, troop_at(war, TIER_GROUND, to), to) : 0;
}

/* A number below `bound`, from the bits of the salt that advance() does not use. */
static unsigned draw_below(const Actor *actor, unsigned bound) {
    return (actor->salt >> DIRECTIONS) % bound;
}

/* The directions in which the route has fewer steps left than `limit`. */
static unsigned directions_below(const uint8_t *here, int limit) {
    unsigned directions = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        directions |= (unsigned)(here[route_offset(direction)] < limit) << direction;
    return directions;
}

/* The cheap rule, for a troop out of focus with no enemy in sight. It takes several steps at once, choosing
   no lane and going through whoever is in the way, and stops on the last cell that was free. */
static int stride(const Actor *actor, const uint8_t *here) {
    War *war = actor->war;
    Cell cell = actor->cell, landing = cell;
    int ticks = 0, landing_ticks = 0;
    for (int step = 0; *here > CAMP_RADIUS && step < STRIDE; step++) {
        unsigned downhill = directions_below(here, *here);
        int direction = actor->salt >> step & 1 ? __builtin_ctz(downhill) : 31 - __builtin_clz(downhill);
        here += route_offset(direction);
        cell = war_shift(war, cell, direction_offset(direction));
        if (is_enemy_building(actor, cell))
            break;
        ticks += tread(actor, cell);
        if (!troop_at(war, TIER_GROUND, cell)) {
            landing = cell;
            landing_ticks = ticks;
        }
    }
    if (landing_ticks)
        troop_move(war, actor->id, landing);
    return landing_ticks;
}

int walk_to_post(const Actor *actor, bool at_peace) {
    War *war = actor->war;
    const uint8_t *here = route_here(actor);
    bool at_home = war->cities[actor->troop->post].owner == actor->nation;
    if (at_home && *here <= CAMP_RADIUS)
        return actor_rest(actor);

    bool was_resting = actor->troop->resting, in_camp = at_home && *here <= actor_crowd_radius(actor);
    actor->troop->resting = false;
    int steps = at_peace ? actor_coarseness(actor) : 1;
    int ticks = steps > 1 ? stride(actor, here) : 0;
    if (!ticks)
        ticks = advance(actor, directions_below(here, *here));
    /* In a queue, half the time it tries a direction at random, so that a column spreads into a front. */
    unsigned aside = 1U << draw_below(actor, 2 * DIRECTIONS);
    if (!ticks && !(in_camp && was_resting))
        ticks = advance(actor, directions_below(here, ROUTE_FAR) & aside);
    return ticks ? ticks : in_camp ? actor_rest(actor) : steps * QUEUE_TICKS;
}

int walk_toward(const Actor *actor, Cell offset) {
    int post = actor->troop->post;
    Cell from = route_cell(actor->war, post, actor->cell), to = cell_at(from.x + offset.x, from.y + offset.y);
    if (!grid_contains(ROUTE_GRID, to) ||
        !sight_is_clear(ROUTE_GRID, route_of(actor->war, post)->barriers, from, to))
        return 0;
    unsigned towards =
        (unsigned)((offset.x > 0) | (offset.y > 0) << 1 | (offset.x < 0) << 2 | (offset.y < 0) << 3);
    unsigned open = directions_below(route_here(actor), ROUTE_FAR);
    if (!(towards & open))
        return 0;
    int ticks = advance(actor, towards & open);
    if (!ticks)
        ticks = advance(actor, open & 1U << draw_below(actor, DIRECTIONS));
    return ticks ? ticks : QUEUE_TICKS;
}
