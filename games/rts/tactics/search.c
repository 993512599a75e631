/* A unit looks round before it decides: where it can go, what it can afford, and whom it sees. */
#include "games/rts/tactics/parts.h"

static uint32_t action_if(bool condition, uint32_t action) {
    return (uint32_t)condition << action;
}

/* The actions that a unit cannot pay for, and the items that would do it no good. */
static uint32_t ruled_out(const Class *class, const Vitals *vitals) {
    uint32_t out = action_if(!vitals->items[ITEM_POTION] | (vitals->hp == class->hp), ACTION_POTION) |
                   action_if(!vitals->items[ITEM_ETHER] | (vitals->mp == class->mp), ACTION_ETHER) |
                   action_if(!vitals->items[ITEM_BOMB], ACTION_BOMB);
    if (vitals->mp < class->mp)
        for (uint32_t spell = FIRST_SPELL; spell < FIRST_ITEM; spell++)
            out |= action_if(vitals->mp < tactics_actions[spell].mp, spell);
    return out;
}

static void find_actions(Battle *battle, uint32_t id) {
    const Class *class = battle_class(battle, id);
    View *view = &battle->view;
    view->usable = class->actions & tactics_scenario_actions[battle->scenario] &
                   ~ruled_out(class, battle_vitals(battle, id));
    if (view->enemies.count == 0)
        view->usable &= ~battle->attacks;
    view->allies.count = 0;
    if (view->usable & battle->touch_allies)
        battle_find_allies(battle, id, &view->allies);
}

static void mark_spotted(Battle *battle, const Side *side, uint32_t enemy) {
    battle_marks(battle, enemy)->spotted_until = (uint16_t)(battle_tick(battle) + side->think_period);
}

/* Drops the enemies that are out of sight from the view, and returns those that are left in its window. One
   that borders on `walked` could bar the unit's way, and is noticed even round a corner, so no move is ever
   foiled by somebody unseen. */
WINDOW_FUNCTION Window keep_visible(Battle *battle, const Side *side, Window walked) {
    Crowd *enemies = &battle->view.enemies;
    Cell own = battle->view.centre, corner = window_corner(own);
    Window noticed = window_grow(walked) & WINDOW_FRAME, known = {};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < enemies->count; i++) {
        Cell cell = enemies->cells[i];
        uint32_t enemy = enemies->ids[i];
        unsigned x = (unsigned)(cell.x - corner.x), y = (unsigned)(cell.y - corner.y);
        uint16_t bit = (uint16_t)(((x | y) < WINDOW_SIDE) << x % WINDOW_SIDE); /* 0 outside the window */
        if (range_covers(tactics_scenarios[battle->scenario].sight, own, cell) &&
            (noticed[y % WINDOW_SIDE] & bit || sight_is_clear(battle->grid, battle_walls(battle), own, cell)))
            mark_spotted(battle, side, enemy);
        else if (side->sight != SIGHT_SHARED ||
                 battle_marks(battle, enemy)->spotted_until <= battle_tick(battle))
            continue;
        enemies->cells[kept] = cell;
        enemies->ids[kept++] = (uint16_t)enemy;
        known |= (Window)(WINDOW_COLUMNS == (int16_t)y) & bit; /* in row y */
    }
    enemies->count = kept;
    return known;
}

/* Fills the view's enemies. Of `present`, which is all of them in its window, it returns those that the unit
   knows of. */
WINDOW_FUNCTION Window find_enemies(Battle *battle, int32_t seat, Window present, Window walked) {
    const Side *side = &battle->sides[seat];
    Crowd *enemies = &battle->view.enemies;
    Cell own = battle->view.centre;
    bool shared = side->sight == SIGHT_SHARED;
    battle_find(battle, !seat, shared ? &battle->stencils.reports : &battle->stencils.sight,
                shared ? STENCIL_MAX_RADIUS : tactics_scenarios[battle->scenario].sight.radius, own, enemies);
    if (side->sight != SIGHT_DISTANCE)
        return keep_visible(battle, side, walked);
    for (uint32_t i = 0; i < enemies->count; i++)
        mark_spotted(battle, side, enemies->ids[i]);
    return present & stencil_window(&battle->stencils.sight, own, window_corner(own));
}

VECTORISED void search_around(Battle *battle, uint32_t id) {
    View *view = &battle->view;
    int32_t seat = battle_seat(battle, id);
    view->centre = battle_body(battle, id)->cell;
    Cell corner = window_corner(view->centre);
    view->move = battle_move(battle, id);

    /* A unit walks through its allies, but cannot stop on one. */
    Window ground = battle_window(battle, PLANE_GROUND, corner) & WINDOW_FRAME;
    Window others = battle_window(battle, seat, corner) & ~WINDOW_MIDDLE;
    Window enemies = battle_window(battle, !seat, corner);
    Window walked = window_flood(WINDOW_MIDDLE, ground & ~enemies, view->move);
    view->reach = walked & ~others;
    view->vacant = ground & ~others & ~find_enemies(battle, seat, enemies, walked);
    find_actions(battle, id);
}
