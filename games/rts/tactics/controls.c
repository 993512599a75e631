/* A person selects units and sends them places. Each unit still picks its own action and, near its goal, its
   own cell, so a person commands and does not fence. */
#include <limits.h>

#include "games/base/bounds.h"
#include "games/rts/tactics/parts.h"

enum { MAX_CELLS = FIELD_MAX_BLOCKS << 2 * BLOCK_SHIFT, LEAST_LEASH = 3 };

typedef struct {
    Cell goal;
    uint8_t leash; /* how many steps from the goal it may roam; 0 leaves the unit to the deputy */
    bool selected;
} Charge;

typedef struct {
    bool mustered;
    Charge charges[TACTICS_MAX_UNITS]; /* by a unit's number */
    uint32_t next_squad;

    /* The way to the goal that was last asked for. Units that were sent together mostly decide in a row. */
    bool has_route;
    Cell route_goal;
    uint16_t route[MAX_CELLS], scratch[MAX_CELLS];
    uint8_t costs[MAX_CELLS];
} Hand;

/* One person's army. */
typedef struct {
    const Battle *battle;
    int32_t seat;
    Hand *hand;
} Army;

static const char HOW_TO_PLAY[] =
    "Hold the banners, or slay the enemy leader:\n"
    "  A banner goes to the side with more units round it, and gives a point each\n"
    "  second. You see only the enemies that your units see. Units stay near where\n"
    "  you send them, and choose their own attacks and spells.\n"
    "With the mouse:\n"
    "  Drag a unit to send it, with the rest of the selection if it is selected.\n"
    "  Drag from empty ground to select all in the box; click ground to send them.\n"
    "  Click a unit to select it; again for its squad, its wing, the whole army.\n"
    "With keys:\n"
    "  Arrows move the cursor (Shift: faster). Enter clicks. Space starts a drag,\n"
    "  and ends it.\n"
    "  1 2 3  select the left, centre or right wing   0  the army   n  next squad\n"
    "  h  hold here   a  leave the selection to the computer   x  select nothing\n";

static uint32_t id_of(Army army, uint32_t number) {
    return battle_id(army.battle, army.seat, number);
}

static bool lives(Army army, uint32_t number) {
    return battle_vitals(army.battle, id_of(army, number))->hp > 0;
}

static Cell cell_of(Army army, uint32_t number) {
    return battle_body(army.battle, id_of(army, number))->cell;
}

static bool belongs(Army army, uint32_t number, uint32_t group) {
    return lives(army, number) && group_is_under(&army.battle->sides[army.seat],
                                                 battle_squad(army.battle, id_of(army, number)), group);
}

static uint32_t count_selected(Army army) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < army.battle->units; number++)
        count += army.hand->charges[number].selected && lives(army, number);
    return count;
}

static void select_group(Army army, uint32_t group) {
    for (uint32_t number = 0; number < army.battle->units; number++)
        army.hand->charges[number].selected = belongs(army, number, group);
}

/* NOBODY selects nothing. */
static void select_unit(Army army, uint32_t chosen) {
    for (uint32_t number = 0; number < army.battle->units; number++)
        army.hand->charges[number].selected = number == chosen;
}

static bool is_between(int value, int one_end, int other_end) {
    return (value - one_end) * (value - other_end) <= 0;
}

static void select_box(Army army, Spot from, Spot to) {
    for (uint32_t number = 0; number < army.battle->units; number++) {
        Cell cell = cell_of(army, number);
        army.hand->charges[number].selected =
            lives(army, number) && is_between(cell.x, from.x, to.x) && is_between(cell.y, from.y, to.y);
    }
}

/* Selects the next larger group round a unit; after the army, the unit alone. */
static void select_wider(Army army, uint32_t number) {
    const Group *groups = army.battle->sides[army.seat].groups;
    uint32_t count = count_selected(army), group = battle_squad(army.battle, id_of(army, number));
    while (group != ARMY && groups[group].living <= count)
        group = groups[group].parent;
    if (army.hand->charges[number].selected && groups[group].living > count)
        select_group(army, group);
    else
        select_unit(army, number);
}

static void select_next_squad(Army army) {
    uint32_t squads = army.battle->group_count - FIRST_SQUAD;
    for (uint32_t tried = 0; tried == 0 || (tried < squads && count_selected(army) == 0); tried++)
        select_group(army, FIRST_SQUAD + army.hand->next_squad++ % squads);
}

/* The more units, the more room they need round their goal. */
static void send(Army army, Spot goal) {
    uint8_t leash = LEAST_LEASH;
    for (uint32_t count = count_selected(army); (uint32_t)(leash * leash) < count;)
        leash++;
    for (uint32_t number = 0; number < army.battle->units; number++)
        if (army.hand->charges[number].selected)
            army.hand->charges[number] = (Charge){cell_at(goal.x, goal.y), leash, true};
}

static void leave_standing(Army army, uint8_t leash) {
    for (uint32_t number = 0; number < army.battle->units; number++)
        if (army.hand->charges[number].selected)
            army.hand->charges[number] = (Charge){cell_of(army, number), leash, true};
}

static void drag(Army army, Spot from, Spot to) {
    uint32_t grabbed = NOBODY;
    for (uint32_t number = 0; number < army.battle->units; number++)
        if (lives(army, number) && cell_equals(cell_of(army, number), cell_at(from.x, from.y)))
            grabbed = number;
    bool is_click = from.x == to.x && from.y == to.y;
    if (grabbed != NOBODY && is_click) {
        select_wider(army, grabbed);
    } else if (grabbed == NOBODY && !is_click) {
        select_box(army, from, to);
    } else {
        if (grabbed != NOBODY && !army.hand->charges[grabbed].selected)
            select_unit(army, grabbed);
        send(army, to);
    }
}

static void press(Army army, char key) {
    for (uint32_t wing = 0; wing < FIRST_SQUAD - FIRST_WING; wing++)
        if (key == (char)('1' + groups_wing_place(FIRST_SQUAD + wing) - PLACE_LEFT))
            select_group(army, FIRST_WING + wing);
    if (key == '0')
        select_group(army, ARMY);
    else if (key == 'n')
        select_next_squad(army);
    else if (key == 'x')
        select_unit(army, NOBODY);
    else if (key == 'h' || key == 'a')
        leave_standing(army, key == 'h' ? LEAST_LEASH : 0);
}

static void muster(Army army) {
    army.hand->mustered = true;
    for (uint32_t cell = 0; cell < grid_size(army.battle->grid); cell++)
        army.hand->costs[cell] = battle_walls(army.battle)[cell] ? PATH_BLOCKED : 1;
    select_group(army, ARMY);
    leave_standing(army, LEAST_LEASH);
    select_unit(army, NOBODY);
}

static void handle(const void *state, int32_t seat, void *hand, Gesture gesture) {
    Army army = {state, seat, hand};
    if (!army.hand->mustered)
        muster(army);
    if (gesture.kind == GESTURE_DRAG)
        drag(army, gesture.from, gesture.to);
    else if (gesture.kind == GESTURE_KEY)
        press(army, gesture.key);
}

/* Along the ground; from where there is no way (to a goal deep in a rock), as the crow flies. */
static int steps_to(const Battle *battle, Hand *hand, Cell goal, Cell cell) {
    if (!hand->has_route || !cell_equals(hand->route_goal, goal))
        path_build((Layer){battle->grid, hand->costs}, (uint16_t[]){(uint16_t)grid_index(battle->grid, goal)},
                   1, PATH_FAR, hand->route, hand->scratch);
    hand->has_route = true;
    hand->route_goal = goal;
    int steps = hand->route[grid_index(battle->grid, cell)];
    return steps == PATH_FAR ? cell_distance(cell, goal) : steps;
}

/* Keeps the cells within a unit's leash or, if it can reach none, those that take it nearest. */
static bool steer(const void *state, void *memory, Decision decision, Candidates *candidates) {
    const Battle *battle = state;
    Hand *hand = memory;
    if (decision.topic != TOPIC_UNIT)
        return true;
    Charge charge = hand->charges[battle_number(battle, (uint32_t)decision.actor)];
    if (charge.leash == 0)
        return true;
    const uint64_t *reach = candidates_row(candidates, 0); /* it can wait anywhere that it can go */
    int steps[WINDOW_CELLS] = {}, nearest = INT_MAX;
    for (uint32_t site = 0; site < candidates->site_count; site++) {
        Cell cell = site_cell(view_corner(&battle->view), candidates->sites[site]);
        steps[site] = reach[site / 64] >> site % 64 & 1 ? steps_to(battle, hand, charge.goal, cell) : INT_MAX;
        nearest = least(nearest, steps[site]);
    }
    for (uint32_t site = 0; site < candidates->site_count; site++)
        if (steps[site] > nearest && steps[site] > charge.leash)
            for (uint32_t deed = 0; deed < candidates->deed_count; deed++)
                candidates_row(candidates, deed)[site / 64] &= ~(UINT64_C(1) << site % 64);
    return true;
}

static void draw(const void *state, int32_t seat, const void *hand, Canvas *canvas) {
    Army army = {state, seat, (Hand *)hand};
    uint32_t on_their_own = 0;
    for (uint32_t number = 0; number < army.battle->units; number++) {
        Charge charge = army.hand->charges[number];
        if (!lives(army, number))
            continue;
        on_their_own += charge.leash == 0;
        canvas->sprites[id_of(army, number)].selected = charge.selected;
        if (charge.selected && charge.leash &&
            cell_distance(cell_of(army, number), charge.goal) > charge.leash)
            canvas_put(canvas, charge.goal.x, charge.goal.y, "><", INK_PLAIN);
    }
    canvas_say(canvas, SPOT_ASIDE, INK_PLAIN, "%u selected", count_selected(army));
    if (on_their_own)
        canvas_say(canvas, SPOT_ASIDE, INK_FAINT, "%u left to the computer", on_their_own);
}

const Controls tactics_controls = {
    .how_to_play = HOW_TO_PLAY,
    .keys = "drag, or Space  Enter click  1 2 3 wing  0 army  n squad  h hold  a auto",
    .deputy = "hard",
    .hand_size = sizeof(Hand),
    .handle = handle,
    .steer = steer,
    .draw = draw,
};
