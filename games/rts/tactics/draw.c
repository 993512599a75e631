/* The field with a line of standings above it. */
#include <ctype.h>
#include <stdio.h>

#include "games/rts/tactics/parts.h"

static void put(Canvas *canvas, Cell cell, const char *text, int ink) {
    canvas_put(canvas, cell.x, cell.y + 1, text, ink);
}

static void put_words(Canvas *canvas, int x, const char *text, int ink) {
    for (size_t i = 0; i < strlen(text); i += 2)
        canvas_put(canvas, x + (int)i / 2, 0, text + i, ink);
}

void draw_field(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t cell = 0; cell < grid_size(battle->grid); cell++)
        if (battle_walls(battle)[cell])
            put(canvas, grid_cell(battle->grid, cell), "##", INK_OBSTACLE);
    char text[64];
    for (int32_t seat = 0; seat < 2; seat++) {
        const Side *side = &battle->sides[seat];
        int length = snprintf(text, sizeof text, "%d units, %d/%d points", side->groups[ARMY].living,
                              side->points, battle->points_to_win);
        put_words(canvas, seat ? battle->grid.width - (length + 1) / 2 : 0, text, INK_SEAT + seat);
    }
    snprintf(text, sizeof text, "%d s", battle_tick(battle) / RTS_TICKS_PER_SECOND);
    put_words(canvas, battle->grid.width / 2 - 1, text, INK_PLAIN);
}

void draw_banners(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t place = PLACE_LEFT; place <= PLACE_RIGHT; place++) {
        const Place *banner = &battle->places[place];
        Cell corner = window_corner(banner->spots[0]), cells[WINDOW_CELLS];
        Window ground =
            battle_place_window(battle, place, corner) & battle_window(battle, PLANE_GROUND, corner);
        for (uint32_t i = 0, count = window_list(ground, corner, cells, 0); i < count; i++)
            put(canvas, cells[i], ".", banner->owner < 0 ? INK_FAINT : INK_SEAT + banner->owner);
        put(canvas, banner->spots[0], "|>", banner->owner < 0 ? INK_ACCENT : INK_SEAT + banner->owner);
    }
}

/* A move takes effect at once. It is shown as a slide that lasts until the next, which hides the slicing. */
static Cell slide(const Battle *battle, uint32_t id) {
    const Body *body = battle_body(battle, id);
    int period = battle->sides[battle_seat(battle, id)].think_period;
    int left = period - (battle_tick(battle) - body->moved_at);
    if (left <= 0)
        return body->cell;
    int x = (2 * (body->cell.x * period + (body->from.x - body->cell.x) * left) + period) / (2 * period);
    int y = (2 * (body->cell.y * period + (body->from.y - body->cell.y) * left) + period) / (2 * period);
    return cell_at(x, y);
}

/* After the letter of its class: '*' if a unit is chilled, or else its HP in tenths if it is wounded. */
static char condition(const Battle *battle, uint32_t id) {
    const Vitals *vitals = battle_vitals(battle, id);
    if (vitals->chilled_until > battle_tick(battle))
        return '*';
    return "0123456789 "[vitals->hp * 10 / battle_class(battle, id)->hp];
}

static bool shows_obstacle_or_unit(const Canvas *canvas, Cell cell) {
    const CanvasCell *shown = &canvas->cells[(cell.y + 1) * canvas->width + cell.x];
    return shown->ink == INK_OBSTACLE || isalpha(shown->text[0]);
}

/* The letters of seat 1 are small, so that the sides can be told apart without colour. */
void draw_units(const void *state, Canvas *canvas) {
    const Battle *battle = state;
    for (uint32_t id = 0; id < 2 * battle->units; id++) {
        if (battle_vitals(battle, id)->hp == 0)
            continue;
        int32_t seat = battle_seat(battle, id);
        char letter = battle_class(battle, id)->letter;
        char text[] = {(char)(seat ? tolower(letter) : letter), condition(battle, id), 0};

        /* A slide never hides anybody: a unit that would is shown where it really is. */
        Cell own = battle_body(battle, id)->cell, cell = slide(battle, id);
        bool clash = shows_obstacle_or_unit(canvas, cell) || !battle_is_vacant(battle, cell);
        put(canvas, clash ? own : cell, text, INK_SEAT + seat);
    }
}
