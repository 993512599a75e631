/* The state of a battle, and how to read it. Evaluators include this header, and must keep to what the
   deciding seat knows: its own side, the field, the banners, and the enemies in `view`. */
#ifndef KUMITE_TACTICS_BATTLE_H
#define KUMITE_TACTICS_BATTLE_H

#include <assert.h>
#include <stdalign.h>

#include "games/random.h"
#include "games/rts/path.h"
#include "games/rts/sight.h"
#include "games/rts/tactics/tables.h"
#include "games/rts/window.h"
#include "games/store.h"
#include "games/task.h"

enum {
    TACTICS_RULES_VERSION = 1,
    TACTICS_MAX_UNITS = 640, /* a side */
    BLOCK_SHIFT = 1,         /* the coarse layer has blocks of 2 by 2 cells */
    ROUTE_PADDING = 16,      /* entries before and after a flow field, so that a window may hang over */
    NOBODY = 0xFFFF,
};

/* The three kinds of decision. The actor is a unit's ID, or for an order the number of a group. */
typedef enum { TOPIC_UNIT, TOPIC_SKILL, TOPIC_ORDER } Topic;

/* Where a group can be sent, as seat 0 sees the field. The three in the middle have banners. */
typedef enum { PLACE_HOME, PLACE_LEFT, PLACE_CENTRE, PLACE_RIGHT, PLACE_RAID, PLACE_COUNT } PlaceId;

/* The deeds of an order: this one, or ORDER_MARCH + a place. */
enum { ORDER_CARRY_ON, ORDER_MARCH };

/* Groups are numbered: the army, its three wings, and their squads. */
enum { ARMY, FIRST_WING, FIRST_SQUAD = 4, MAX_GROUPS = FIRST_SQUAD + TACTICS_MAX_UNITS / SQUAD_SIZE };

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
    Cell cell;
    uint16_t class_id;
} Body;

/* Times are ticks. A dead unit has no components, so its HP reads as 0. */
typedef struct {
    int16_t hp, mp;
    uint16_t ready_at, skill_ready_at, chilled_until, guards_until;
    uint8_t items[ITEM_COUNT + 1]; /* the last is padding, spelled out because the state is hashed */
} Vitals;

/* What a unit has decided to do once it can. */
typedef struct {
    uint8_t action, skill;
    uint16_t target; /* or NOBODY */
    Cell aim;
    int16_t damage; /* expected, to the target */
} Intent;

/* What the other side has noted about a unit. */
typedef struct {
    uint16_t spotted_until;
    int16_t claimed; /* the damage that its intents will do */
} Marks;

typedef struct {
    uint16_t parent;
    uint16_t place;  /* its present order, as its own side sees the field */
    uint16_t living; /* units in it and under it */
} Group;

typedef struct {
    int32_t sight, think_period;
    int32_t points;
    uint16_t reported[PLACE_COUNT + 1]; /* the enemies last spotted nearest each place; then padding */
    Group groups[MAX_GROUPS];
} Side;

/* The middle of the field lies between cells, so a place is the ground within PLACE_RADIUS of two. */
typedef struct {
    Cell spots[2];
    int32_t owner; /* of its banner, or -1 */
} Place;

typedef struct {
    uint32_t count;
    Cell cells[TACTICS_MAX_UNITS];
    uint16_t ids[TACTICS_MAX_UNITS];
} Crowd;

/* What the deciding unit found when it searched. The windows have the unit in their middle. */
typedef struct {
    Window vacant; /* ground with no ally on it, and no enemy that the unit knows of */
    Window reach;  /* where it can move to */
    Cell centre;
    int32_t move;
    uint32_t usable; /* a bit for each action that it has the MP or the item for */
    Crowd enemies;
    Crowd allies; /* those nearby; filled only if a usable action could touch them */
} View;

typedef struct {
    Stencil range[ACTION_COUNT], blast[ACTION_COUNT];
    Stencil threat[CLASS_COUNT]; /* a move and then the main action, on open ground */
    Stencil sight, nearby, reports, place, contest;
} Stencils;

typedef struct {
    Random luck;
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

/* That cell alone, or nothing if it lies outside the window. */
WINDOW_FUNCTION Window battle_cell_window(const Battle *battle, Cell cell, Cell corner) {
    return stencil_window(&battle->stencils.range[ACTION_WAIT], cell, corner);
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

/* Seat 1 sees the field turned round. This turns a seat's place into seat 0's, and back. */
static inline uint32_t place_for(int32_t seat, uint32_t place) {
    return seat ? PLACE_COUNT - 1 - place : place;
}

static inline bool place_has_banner(uint32_t place) {
    return place != PLACE_HOME && place != PLACE_RAID;
}

WINDOW_FUNCTION Window place_window(const Place *place, const Stencil *stencil, Cell corner) {
    return stencil_window(stencil, place->spots[0], corner) |
           stencil_window(stencil, place->spots[1], corner);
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

/* How far a unit can move just now. */
static inline int battle_move(const Battle *battle, uint32_t id) {
    int move = battle_class(battle, id)->move[battle->scenario];
    return battle_vitals(battle, id)->chilled_until > battle_tick(battle) ? (move + 1) / 2 : move;
}

/* The ticks until the action clock first comes round to a unit that has recovered. */
static inline int battle_action_delay(const Battle *battle, uint32_t id) {
    uint32_t turn = 2 * battle_number(battle, id) + (battle_seat(battle, id) != battle->first_seat);
    int tick = battle_tick(battle), ready_at = battle_vitals(battle, id)->ready_at;
    int earliest = ready_at > tick ? ready_at : tick, period = (int)battle->acting.period;
    return earliest - tick + ((int)(turn / battle->acting.slice) + period - earliest % period) % period;
}

/* A guard halves damage, so this is how far to shift it. */
static inline int battle_guard(const Battle *battle, uint32_t id) {
    return battle_vitals(battle, id)->guards_until > battle_tick(battle);
}

/* Before luck and skills. Armour counts against weapons only, and every weapon gets through it. */
static inline int battle_damage(const Battle *battle, const Action *action, uint32_t victim) {
    int armour = action->means == WEAPON ? battle_class(battle, victim)->armour : 0;
    return (action->damage - armour) >> battle_guard(battle, victim);
}

/* The sites of a unit's decision are all the cells of a rectangle round it, row by row. So a row of `legal`
   is a Window, and a column of features is a map. The rectangle is the first 15 rows of the window at
   view_corner(); or, for a short move, just 8 columns of its first 7 rows, which make a single word. */
enum { SHORT_MOVE = 3, SHORT_WIDTH = 8 };

static inline bool view_is_short(const View *view) {
    return view->move <= SHORT_MOVE;
}

static inline int view_radius(const View *view) {
    return view_is_short(view) ? (int)SHORT_MOVE : (int)WINDOW_RADIUS;
}

static inline int view_rows(const View *view) {
    return 2 * view_radius(view) + 1;
}

static inline Cell view_corner(const View *view) {
    return cell_at(view->centre.x - view_radius(view), view->centre.y - view_radius(view));
}

static inline int view_width(const View *view) {
    return view_is_short(view) ? (int)SHORT_WIDTH : (int)WINDOW_SIDE;
}

/* Turns a window that has the unit in its middle into the one at view_corner(). */
WINDOW_FUNCTION Window view_sites(const View *view, Window window) {
    static_assert(WINDOW_RADIUS - SHORT_MOVE == 4, "four rows are a word");
    Window raised = (Window)__builtin_shufflevector((WindowWords)window, (WindowWords){0}, 1, 2, 3, 7);
    return view_is_short(view) ? raised >> 4 : window;
}

/* A site's code is its place in that window. A deed's code is an action and the cell that it is aimed at. */
static inline Cell site_cell(Cell corner, uint32_t site) {
    return cell_at(corner.x + (int)(site % WINDOW_SIDE), corner.y + (int)(site / WINDOW_SIDE));
}

static inline uint32_t deed_code(uint32_t action, Cell aim) {
    return action << 16 | (uint32_t)(aim.y << 8 | aim.x);
}

static inline uint32_t deed_action(uint32_t deed) {
    return deed >> 16;
}

static inline Cell deed_aim(uint32_t deed) {
    return cell_at((uint8_t)deed, (uint8_t)(deed >> 8));
}

/* Whether `group` is `above`, or nested in it at any depth. */
static inline bool group_is_under(const Side *side, uint32_t group, uint32_t above) {
    while (group != above && group != ARMY)
        group = side->groups[group].parent;
    return group == above;
}

/* The ID of the unit that leads a living group: the first survivor of its first squad that has one. */
uint32_t groups_captain(const Battle *battle, int32_t seat, uint32_t group);

extern const char *const tactics_place_names[];

#endif
