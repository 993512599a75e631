/* A unit looks round before it decides: where it can go, what it can afford, and whom it sees. */
#include "games/rts/tactics/parts.h"

/* Without the last row and column, a window reaches equally far in every direction. */
static const Window FRAME = {0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF,
                             0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0};
static const Window MIDDLE = {0, 0, 0, 0, 0, 0, 0, 1 << WINDOW_RADIUS};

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

/* Drops the enemies that are out of sight from the view. One that borders on `walked` could bar the unit's
   way, and is noticed even round a corner, so no move is ever foiled by somebody unseen. */
WINDOW_FUNCTION Window keep_visible(Battle *battle, uint32_t id, Window walked) {
    const Side *side = &battle->sides[battle_seat(battle, id)];
    Crowd *enemies = &battle->view.enemies;
    Cell own = battle_body(battle, id)->cell;
    Window noticed = window_grow(walked) & FRAME, known = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < enemies->count; i++) {
        Cell cell = enemies->cells[i];
        Marks *marks = battle_marks(battle, enemies->ids[i]);
        Window bit = battle_cell_window(battle, cell, window_corner(own));
        bool seen = range_covers(tactics_scenarios[battle->scenario].sight, own, cell) &&
                    (!window_is_empty(bit & noticed) ||
                     sight_is_clear(battle->grid, battle_walls(battle), own, cell));
        if (seen)
            marks->spotted_until = (uint16_t)(battle_tick(battle) + side->think_period);
        if (seen || (side->sight == SIGHT_SHARED && marks->spotted_until > battle_tick(battle))) {
            enemies->cells[kept] = cell;
            enemies->ids[kept++] = enemies->ids[i];
            known |= bit;
        }
    }
    enemies->count = kept;
    return known;
}

/* Returns the enemies that the unit knows of in its window. */
WINDOW_FUNCTION Window find_enemies(Battle *battle, uint32_t id, Window walked) {
    int32_t seat = battle_seat(battle, id);
    const Side *side = &battle->sides[seat];
    Crowd *enemies = &battle->view.enemies;
    Cell own = battle_body(battle, id)->cell, corner = window_corner(own);
    bool shared = side->sight == SIGHT_SHARED;
    battle_find(battle, !seat, shared ? &battle->stencils.reports : &battle->stencils.sight,
                shared ? STENCIL_MAX_RADIUS : tactics_scenarios[battle->scenario].sight.radius, own, enemies);
    if (side->sight != SIGHT_DISTANCE)
        return keep_visible(battle, id, walked);
    for (uint32_t i = 0; i < enemies->count; i++)
        battle_marks(battle, enemies->ids[i])->spotted_until =
            (uint16_t)(battle_tick(battle) + side->think_period);
    return battle_window(battle, !seat, corner) & stencil_window(&battle->stencils.sight, own, corner);
}

VECTORISED void search_around(Battle *battle, uint32_t id) {
    View *view = &battle->view;
    int32_t seat = battle_seat(battle, id);
    view->centre = battle_body(battle, id)->cell;
    Cell corner = window_corner(view->centre);
    view->move = battle_move(battle, id);

    /* A unit walks through its allies, but cannot stop on one. */
    Window ground = battle_window(battle, PLANE_GROUND, corner) & FRAME;
    Window others = battle_window(battle, seat, corner) & ~MIDDLE;
    Window walked = window_flood(MIDDLE, ground & ~battle_window(battle, !seat, corner), view->move);
    view->reach = walked & ~others;
    view->vacant = ground & ~others & ~find_enemies(battle, id, walked);
    find_actions(battle, id);
}
