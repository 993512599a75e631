#include "games/rts/nations/conduct.h"

#include "games/rts/nations/combat.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"
#include "games/rts/nations/wing.h"
#include "games/rts/sight.h"

enum {
    CAMP_RADIUS = 2, /* this near to its own hall, a troop has arrived */
    REST_TICKS = SECOND,
    QUEUE_TICKS = 8,
    STRIDE = 4, /* out of focus: the steps that are taken at once, and how many times longer a pause lasts */
};

/* The troop that is acting. Each function that takes one returns the ticks until it acts again, or 0 if it
   found nothing to do. */
typedef struct {
    War *war;
    Troop *troop;
    const TroopRule *rule;
    int id, nation;
    Cell cell;
    uint32_t salt; /* settles ties */
} Actor;

static bool is_in_focus(const War *war, Cell cell) {
    return war_wrap(war, cell.x - war->focus_corner.x) < war->focus_size.x &&
           (unsigned)(cell.y - war->focus_corner.y) < (unsigned)war->focus_size.y;
}

static bool is_enemy_building(const Actor *actor, Cell cell) {
    const War *war = actor->war;
    return war->plot_hp[grid_index(war->grid, cell)] && war_owner_at(war, cell) != actor->nation;
}

static int coarseness(const Actor *actor) {
    return is_in_focus(actor->war, actor->cell) ? 1 : STRIDE;
}

/* This near to its own hall, a troop that can get no nearer has arrived. A larger force needs a larger camp.
 */
static int crowd_radius(const Actor *actor) {
    return 5 + actor->war->cities[actor->troop->post].posted[actor->nation] / 150;
}

static int rest(const Actor *actor) {
    Troop *troop = actor->troop;
    int spells = coarseness(actor);
    if (troop->kind != TROOP_BOMBER)
        troop->resting = true;
    if (troop->hp < actor->rule->hp && war_owner_at(actor->war, actor->cell) == actor->nation)
        troop->hp = mended(troop->hp, spells * TROOP_MENDING, actor->rule->hp);
    return spells * REST_TICKS;
}

/* ---- In the air ---- */

/* Takes a step towards an offset: straight, or else veering to either side, or else over whoever is in the
 * way. */
static int fly(const Actor *actor, Cell offset) {
    War *war = actor->war;
    Cell ahead = flight_step(offset);
    Cell left = flight_step(cell_at(ahead.x + ahead.y, ahead.y - ahead.x));
    Cell right = flight_step(cell_at(ahead.x - ahead.y, ahead.y + ahead.x));
    const Cell steps[] = {ahead, actor->salt & 1 ? left : right, actor->salt & 1 ? right : left,
                          cell_at(2 * ahead.x, 2 * ahead.y)};
    bool adjacent = cell_equals(ahead, offset);
    for (int i = 0; i < (adjacent ? 1 : 4); i++) {
        Cell to = war_shift(war, actor->cell, steps[i]);
        if (grid_contains(war->grid, to) && !troop_at(war, TIER_AIR, to)) {
            troop_move(war, actor->id, to);
            return actor->rule->step_ticks * (i == 3 ? 2 : 1);
        }
    }
    return 0;
}

static int keep_formation(const Actor *actor) {
    War *war = actor->war;
    Troop *troop = actor->troop;
    const Wing *wing = &war->nations[actor->nation].wing;
    int ticks = fly(actor, war_offset(war, actor->cell, wing_cell(war, wing, troop->place)));
    if (ticks && wing->phase == WING_RAIDS && troop->bombs &&
        war_city_at(war, troop_cell(troop)) == wing->city) {
        troop->bombs--;
        combat_bomb(war, actor->nation, troop_cell(troop));
    }
    return ticks ? ticks : wing->phase == WING_RESTS ? rest(actor) : WING_STEP_TICKS;
}

static int fly_to_post(const Actor *actor, bool at_peace) {
    War *war = actor->war;
    Cell way = war_offset(war, actor->cell, war->cities[actor->troop->post].hall);
    int distance = cell_distance(cell_at(0, 0), way);
    bool crowded = distance <= crowd_radius(actor) &&
                   troop_at(war, TIER_AIR, war_shift(war, actor->cell, flight_step(way)));
    if (distance <= CAMP_RADIUS || crowded)
        return rest(actor);
    /* The cheap rule: several cells at once, if the last is free. */
    Cell ahead = flight_step(way),
         far = war_shift(war, actor->cell, cell_at(STRIDE * ahead.x, STRIDE * ahead.y));
    bool has_room = abs(way.x) >= STRIDE * abs(ahead.x) && abs(way.y) >= STRIDE * abs(ahead.y);
    if (at_peace && coarseness(actor) > 1 && has_room && !troop_at(war, TIER_AIR, far)) {
        troop_move(war, actor->id, far);
        return STRIDE * actor->rule->step_ticks;
    }
    int ticks = fly(actor, way);
    return ticks ? ticks : QUEUE_TICKS;
}

/* ---- On the ground. A troop always stands on a cell from which its route leads to its post. ---- */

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
   bound the same way and rests at the edge of the camp is roused, lest he block a bridge or a pass for ever.
 */
static int pass(const Actor *actor, int friend, Cell to) {
    War *war = actor->war;
    Troop *other = troop_of(war, friend);
    if (troop_nation(friend) != actor->nation)
        return 0;
    if (other->post == actor->troop->post) {
        other->resting &= *route_here(actor) <= crowd_radius(actor);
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
    enum { BUILDING = 4, TROOP, NONE };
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
    for (int step = 0; step<STRIDE && * here> CAMP_RADIUS; step++) {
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

static int march(const Actor *actor, bool at_peace) {
    War *war = actor->war;
    const uint8_t *here = route_here(actor);
    bool at_home = war->cities[actor->troop->post].owner == actor->nation;
    if (at_home && *here <= CAMP_RADIUS)
        return rest(actor);

    bool was_resting = actor->troop->resting, in_camp = at_home && *here <= crowd_radius(actor);
    actor->troop->resting = false;
    int steps = at_peace ? coarseness(actor) : 1;
    int ticks = steps > 1 ? stride(actor, here) : 0;
    if (!ticks)
        ticks = advance(actor, directions_below(here, *here));
    /* Stuck in a queue: now and then it steps aside, so that a column spreads into a front. */
    if (!ticks && !(in_camp && was_resting))
        ticks = advance(actor, directions_below(here, ROUTE_FAR) & 1U << (actor->salt >> 4 & 7));
    return ticks ? ticks : in_camp ? rest(actor) : steps * QUEUE_TICKS;
}

/* Closes with an enemy, unless a river or a mountain lies between. */
static int charge(const Actor *actor, Cell offset) {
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
        ticks = advance(actor, open & 1U << (actor->salt >> 4 & 3));
    return ticks ? ticks : QUEUE_TICKS;
}

/* ---- Fighting ---- */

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
    return own_tier == TIER_AIR ? fly(actor, offset) : charge(actor, offset);
}

static int act(const Actor *actor) {
    if (actor->troop->kind == TROOP_BOMBER)
        return keep_formation(actor);
    int ticks = actor->troop->target ? shoot_again(actor) : 0;
    if (ticks)
        return ticks;

    static const Armour armour_of[TIER_COUNT] = {ARMOUR_FOOT, ARMOUR_FIGHTER, ARMOUR_STONE};
    Window enemies[TIER_COUNT], any = {0};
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
    return actor->rule->tier == TIER_AIR ? fly_to_post(actor, at_peace) : march(actor, at_peace);
}

VECTORISED TaskResult conduct_update(void *state, Slice *slice, Decision *next) {
    (void)next;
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
