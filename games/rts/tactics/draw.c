/* The battle as people see it. A spot on the canvas is the same cell of the field. */
#include <ctype.h>
#include <stdio.h>

#include "games/rts/tactics/parts.h"

static_assert(2 * TACTICS_MAX_UNITS <= CANVAS_MAX_SPRITES, "every unit is a sprite");

const char draw_legend[] = "The picture:\n"
                           "  L leader  K knight  R rider  A archer  M mage  H healer  |> banner\n"
                           "  The second side has small letters. A chilled unit has a *, and a\n"
                           "  digit is the tenths of its HP that a wounded unit has left.\n";

void draw_field(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t index = 0; index < grid_size(battle->grid); index++) {
        Cell cell = grid_cell(battle->grid, index);
        canvas_tint(canvas, cell.x, cell.y, INK_FAINT);
        if (battle_walls(battle)[index])
            canvas_mark(canvas, cell.x, cell.y, "", INK_OBSTACLE, true);
    }
    for (int32_t seat = 0; seat < 2; seat++) {
        const Side *side = &battle->sides[seat];
        canvas_say(canvas, SPOT_ASIDE, INK_SEAT + seat, "%d units, %d/%d points", side->groups[ARMY].living,
                   side->points, battle->points_to_win);
    }
}

void draw_banners(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t place = PLACE_LEFT; place <= PLACE_RIGHT; place++) {
        const Place *banner = &battle->places[place];
        int ink = banner->owner < 0 ? INK_ACCENT : INK_SEAT + banner->owner;
        Cell corner = window_corner(banner->spots[0]), cells[WINDOW_CELLS];
        Window ground = place_window(banner, &battle->stencils.place, corner) &
                        battle_window(battle, PLANE_GROUND, corner);
        for (uint32_t i = 0, count = window_list(ground, corner, cells, 0); i < count; i++)
            canvas_tint(canvas, cells[i].x, cells[i].y, ink);
        canvas_put(canvas, banner->spots[0].x, banner->spots[0].y, "|>", ink);
    }
}

/* A move takes effect at once. It is shown as a slide that lasts until the next, which hides the slicing. The
   letters of seat 1 are small, so that the sides can be told apart without colour. */
static Sprite sprite_of(const Battle *battle, uint32_t id) {
    const Class *class = battle_class(battle, id);
    int32_t seat = battle_seat(battle, id);
    Cell cell = battle_body(battle, id)->cell;
    bool chilled = battle_is_chilled(battle, id);
    return (Sprite){.spot = {cell.x, cell.y},
                    .text = {(char)(seat ? tolower(class->letter) : class->letter), chilled ? '*' : '\0'},
                    .ink = (uint8_t)(INK_SEAT + seat),
                    .wounds = (uint8_t)(100 - battle_hp_percent(battle, id)),
                    .slide_ticks = (uint8_t)battle->sides[seat].think_period};
}

void draw_units(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t id = 0; id < 2 * battle->units; id++) {
        bool spotted =
            battle_tick(battle) > 0 && battle_marks(battle, id)->spotted_until >= battle_tick(battle);
        if (battle_vitals(battle, id)->hp > 0 && (spotted || canvas_reveals(canvas, battle_seat(battle, id))))
            canvas->sprites[id] = sprite_of(battle, id);
    }
}

Decider draw_identify(const void *state, Decision decision) {
    const Battle *battle = state;
    uint32_t actor = (uint32_t)decision.actor;
    Decider decider = {.id = decision.actor};
    if (decision.topic != TOPIC_ORDER) {
        snprintf(decider.name, sizeof decider.name, "%s %u",
                 tactics_class_names[battle_body(battle, actor)->class_id], battle_number(battle, actor));
        return decider;
    }
    decider.id += CANVAS_MAX_SPRITES + decision.seat * MAX_GROUPS;
    if (actor == ARMY)
        snprintf(decider.name, sizeof decider.name, "army");
    else
        snprintf(decider.name, sizeof decider.name, "%s %u", actor < FIRST_SQUAD ? "wing" : "squad",
                 actor - (actor < FIRST_SQUAD ? FIRST_WING : FIRST_SQUAD));
    return decider;
}

Spot draw_locate(const void *state, Decision decision, uint32_t site) {
    Cell cell = site_cell(view_corner(&((const Battle *)state)->view), site);
    return decision.topic == TOPIC_UNIT ? (Spot){cell.x, cell.y} : SPOT_ASIDE;
}

void draw_name_move(const void *state, Decision decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    const Battle *battle = state;
    if (decision.topic == TOPIC_SKILL) {
        snprintf(name, GAME_MOVE_NAME_SIZE, "%s", tactics_skill_names[move.deed]);
    } else if (decision.topic == TOPIC_ORDER) {
        bool marches = move.deed != ORDER_CARRY_ON;
        snprintf(name, GAME_MOVE_NAME_SIZE, "%s%s", marches ? "march " : "carry on",
                 marches ? tactics_place_names[move.deed - ORDER_MARCH] : "");
    } else {
        Cell cell = site_cell(view_corner(&battle->view), move.site), aim = deed_aim(move.deed);
        uint32_t action = deed_action(move.deed);
        int length =
            snprintf(name, GAME_MOVE_NAME_SIZE, "to %d,%d %s", cell.x, cell.y, tactics_action_names[action]);
        if (tactics_actions[action].aim != AT_SELF)
            snprintf(name + length, (size_t)(GAME_MOVE_NAME_SIZE - length), " at %d,%d", aim.x, aim.y);
    }
}
