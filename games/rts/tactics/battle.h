/* The state of a battle, and how to read it. Evaluators include this header, and must keep to what the
   deciding seat knows: its own side, the field, the banners, the clocks, and the enemies in `view`. The
   view is the seat's own only in a unit's turn and its skill. In an order it is left over from the last
   unit that decided, which may be an enemy. */
#ifndef KUMITE_TACTICS_BATTLE_H
#define KUMITE_TACTICS_BATTLE_H

#include <stdalign.h>

#include "games/random.h"
#include "games/rts/path.h"
#include "games/rts/sight.h"
#include "games/rts/tactics/groups.h"
#include "games/rts/tactics/view.h"
#include "games/store.h"
#include "games/task.h"

enum {
    TACTICS_RULES_VERSION = 1,
    BLOCK_SHIFT = 1,    /* the coarse layer has blocks of 2 by 2 cells */
    ROUTE_PADDING = 16, /* entries before and after a flow field, so that a window may hang over */
};

/* The three kinds of decision. The actor is a unit's ID, or for an order the number of a group. */
typedef enum { TOPIC_UNIT, TOPIC_SKILL, TOPIC_ORDER } Topic;

/* What the store holds. Seat 0 has the unit IDs from 0, and seat 1 those from Battle.units. */
enum {
    KIND_BODY,
    KIND_VITALS,
    KIND_INTENT,
    KIND_MARKS,
    KIND_WALLS,     /* one map: a byte for each cell */
    KIND_OCCUPANTS, /* one map: the ID of the unit in each cell, or 0 */
    KIND_PLANE,     /* by seat, where its units stand; then PLANE_GROUND */
    KIND_ROUTE,     /* by place: a flow field on the coarse layer */
    KIND_COUNT,
    PLANE_GROUND = 2,
};

typedef struct {
    Stencil range[ACTION_COUNT], blast[ACTION_COUNT];
    Stencil threat[CLASS_COUNT]; /* a move and then the main action, on open ground */
    Stencil sight, nearby, reports, place, contest;
} Stencils;

/* When a task comes round to each of its objects: object n in tick n / slice of every period. */
typedef struct {
    uint32_t period, slice;
} Clock;

/* The ticks from `tick` until the clock comes round to an object, which may be in that very tick. */
static inline int clock_delay(Clock clock, uint32_t object, int tick) {
    int delay = (int)(object / clock.slice) - (int)((uint32_t)tick % clock.period);
    return delay < 0 ? delay + (int)clock.period : delay;
}

typedef struct {
    Random luck;
    Clock thinking[2]; /* by seat, as in the schedule */
    View view;
    Stencils stencils;

    /* The hash covers everything from here on. */
    alignas(64) Schedule schedule;
    Store store;
    Grid grid;
    int32_t scenario;
    uint32_t units, group_count; /* a side */
    int32_t first_seat;          /* which goes first within a tick */
    Timing acting;               /* the action clock, whose objects are the units of both sides by turns */
    int32_t points_to_win, time_limit, regroups;
    uint32_t attacks, touch_allies; /* a bit for each action that does damage, or can touch an ally */
    uint32_t skill_asker;           /* the unit whose action skill is the next decision, or NOBODY */
    Place places[PLACE_COUNT];
    Side sides[2];
    alignas(64) char objects[];
} Battle;

static inline Body *battle_body(const Battle *battle, uint32_t id) {
    return (Body *)store_all(&battle->store, KIND_BODY) + id;
}

static inline Vitals *battle_vitals(const Battle *battle, uint32_t id) {
    return (Vitals *)store_all(&battle->store, KIND_VITALS) + id;
}

static inline Intent *battle_intent(const Battle *battle, uint32_t id) {
    return (Intent *)store_all(&battle->store, KIND_INTENT) + id;
}

static inline Marks *battle_marks(const Battle *battle, uint32_t id) {
    return (Marks *)store_all(&battle->store, KIND_MARKS) + id;
}

static inline uint8_t *battle_walls(const Battle *battle) {
    return (uint8_t *)store_all(&battle->store, KIND_WALLS);
}

static inline uint16_t *battle_occupant(const Battle *battle, Cell cell) {
    return (uint16_t *)store_all(&battle->store, KIND_OCCUPANTS) + grid_index(battle->grid, cell);
}

static inline uint16_t *battle_plane(const Battle *battle, int32_t plane) {
    return (uint16_t *)store_at(&battle->store, KIND_PLANE, (uint32_t)plane);
}

WINDOW_FUNCTION Window battle_window(const Battle *battle, int32_t plane, Cell corner) {
    return plane_window(battle_plane(battle, plane), battle->grid, corner);
}

static inline bool battle_is_vacant(const Battle *battle, Cell cell) {
    Window taken = battle_window(battle, 0, cell) | battle_window(battle, 1, cell);
    return !battle_walls(battle)[grid_index(battle->grid, cell)] && !(taken[0] & 1);
}

static inline const Class *battle_class(const Battle *battle, uint32_t id) {
    return &tactics_classes[battle_body(battle, id)->class_id];
}

static inline int32_t battle_seat(const Battle *battle, uint32_t id) {
    return id >= battle->units;
}

/* A side's units are numbered from 0, which is its leader. */
static inline uint32_t battle_id(const Battle *battle, int32_t seat, uint32_t number) {
    return (uint32_t)seat * battle->units + number;
}

static inline uint32_t battle_number(const Battle *battle, uint32_t id) {
    return id - battle_id(battle, battle_seat(battle, id), 0);
}

static inline uint32_t battle_squad(const Battle *battle, uint32_t id) {
    return FIRST_SQUAD + battle_number(battle, id) / SQUAD_SIZE;
}

static inline int32_t battle_tick(const Battle *battle) {
    return (int32_t)battle->schedule.tick;
}

static inline uint16_t *battle_route(const Battle *battle, uint32_t place) {
    return (uint16_t *)store_at(&battle->store, KIND_ROUTE, place) + ROUTE_PADDING;
}

/* The steps from a cell to a place, by the coarse layer. */
static inline int battle_route_steps(const Battle *battle, uint32_t place, Cell cell) {
    Grid coarse = path_coarse_grid(battle->grid, BLOCK_SHIFT);
    return battle_route(battle, place)[grid_index(coarse, path_block_of(cell, BLOCK_SHIFT))] << BLOCK_SHIFT;
}

/* Lists a seat's units within a stencil of that radius. */
static inline void battle_find(const Battle *battle, int32_t seat, const Stencil *stencil, int radius,
                               Cell centre, Crowd *crowd) {
    uint32_t count = 0;
    for (int y = centre.y - radius; y <= centre.y + radius; y += WINDOW_SIDE)
        for (int x = centre.x - radius; x <= centre.x + radius; x += WINDOW_SIDE) {
            Cell corner = cell_at(x, y);
            Window found = battle_window(battle, seat, corner) & stencil_window(stencil, centre, corner);
            count = window_list(found, corner, crowd->cells, count);
        }
    for (uint32_t i = 0; i < count; i++)
        crowd->ids[i] = *battle_occupant(battle, crowd->cells[i]);
    crowd->count = count;
}

static inline void battle_find_allies(const Battle *battle, uint32_t id, Crowd *crowd) {
    battle_find(battle, battle_seat(battle, id), &battle->stencils.nearby,
                tactics_scenarios[battle->scenario].nearby.radius, battle_body(battle, id)->cell, crowd);
}

/* How many of a seat's units are within the circle of sight round a cell, whatever hides them. */
static inline int battle_count_in_sight(const Battle *battle, int32_t seat, Cell centre) {
    int count = 0, radius = tactics_scenarios[battle->scenario].sight.radius;
    for (int y = centre.y - radius; y <= centre.y + radius; y += WINDOW_SIDE)
        for (int x = centre.x - radius; x <= centre.x + radius; x += WINDOW_SIDE)
            count += window_count(battle_window(battle, seat, cell_at(x, y)) &
                                  stencil_window(&battle->stencils.sight, centre, cell_at(x, y)));
    return count;
}

static inline int battle_hp_percent(const Battle *battle, uint32_t id) {
    return battle_vitals(battle, id)->hp * 100 / battle_class(battle, id)->hp;
}

static inline bool battle_is_chilled(const Battle *battle, uint32_t id) {
    return battle_vitals(battle, id)->chilled_until > battle_tick(battle);
}

/* How far a unit can move just now. */
static inline int battle_move(const Battle *battle, uint32_t id) {
    int move = battle_class(battle, id)->move[battle->scenario];
    return battle_is_chilled(battle, id) ? (move + 1) / 2 : move;
}

/* The ticks from `tick` until the action clock comes round to a unit. */
static inline int battle_chance_delay(const Battle *battle, uint32_t id, int tick) {
    uint32_t turn = 2 * battle_number(battle, id) + (battle_seat(battle, id) != battle->first_seat);
    return clock_delay((Clock){battle->acting.period, battle->acting.slice}, turn, tick);
}

/* The ticks until the action clock first comes round to a unit that has recovered. */
static inline int battle_action_delay(const Battle *battle, uint32_t id) {
    int tick = battle_tick(battle), ready_at = battle_vitals(battle, id)->ready_at;
    int earliest = ready_at > tick ? ready_at : tick;
    return earliest - tick + battle_chance_delay(battle, id, earliest);
}

/* The ticks until an enemy's next turn, while a unit of `seat` decides. */
static inline int battle_turn_delay(const Battle *battle, int32_t seat, uint32_t enemy) {
    int has_gone = seat != battle->first_seat;
    return has_gone +
           clock_delay(battle->thinking[!seat], battle_number(battle, enemy), battle_tick(battle) + has_gone);
}

/* A guard halves damage, so this is how far to shift it. */
static inline int battle_guard(const Battle *battle, uint32_t id) {
    return battle_vitals(battle, id)->guards_until > battle_tick(battle);
}

/* Before luck and skills. Armour counts against weapons only, and every weapon gets through it. */
static inline int battle_damage(const Battle *battle, const Action *action, uint32_t victim) {
    int armour = (action->means == WEAPON) * battle_class(battle, victim)->armour;
    return (action->damage - armour) >> battle_guard(battle, victim);
}

/* The ID of the unit that leads a living group: the first survivor of its first squad that has one. */
uint32_t groups_captain(const Battle *battle, int32_t seat, uint32_t group);

#endif
