#include "harness/view/board.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "harness/view/screen.h"

enum { TOP = 1, LEFT = 1, FOOT_ROWS = 2, LEAST_PANEL = 28, WIDE_PANEL = 40, WIDE_WINDOW = 110 };
enum { NARROWEST_CELL = 2, WIDEST_CELL = 4, LEAP = 5, HANGING_INDENT = 2 };

/* The camera's corner along one axis: moved as little as keeps the cursor in its middle third. */
static int scroll_to(int corner, int extent, int cursor) {
    return clamp(corner, cursor + extent / 3 + 1 - extent, cursor - extent / 3);
}

static void lay_out(Board *board) {
    const Canvas *canvas = &board->scene->canvas;
    int room = COLS - LEFT - (COLS < WIDE_WINDOW ? LEAST_PANEL : WIDE_PANEL);
    board->cell_width =
        board->stage->pointed ? NARROWEST_CELL : clamp(room / canvas->width, NARROWEST_CELL, WIDEST_CELL);
    board->extent = (Spot){clamp(room / board->cell_width, 1, canvas->width),
                           clamp(LINES - TOP - FOOT_ROWS, 1, canvas->height)};
    if (!board->camera_held)
        board->corner = (Spot){scroll_to(board->corner.x, board->extent.x, board->cursor.x),
                               scroll_to(board->corner.y, board->extent.y, board->cursor.y)};
    board->corner = (Spot){clamp(board->corner.x, 0, canvas->width - board->extent.x),
                           clamp(board->corner.y, 0, canvas->height - board->extent.y)};
    board->panel_column = LEFT + board->extent.x * board->cell_width + 1;
    board->panel_row = TOP + 1;
}

/* Moves the terminal's cursor to a position. False if the camera does not see it. */
static bool go_to(const Board *board, Position position) {
    int column = (int)lround((position.x - board->corner.x) * board->cell_width),
        row = (int)lround(position.y) - board->corner.y;
    return column >= 0 && column <= (board->extent.x - 1) * board->cell_width && row >= 0 &&
           row < board->extent.y && move(TOP + row, LEFT + column) == OK;
}

static bool go_to_spot(const Board *board, Spot spot) {
    return go_to(board, (Position){spot.x, spot.y});
}

/* Up to two characters, in the middle of so many columns. */
static void put_text(const char *text, int width) {
    int length = (int)strnlen(text, 2), indent = (width - length + (width > NARROWEST_CELL && width % 2)) / 2;
    for (int i = -indent; i < width - indent; i++)
        addch(i >= 0 && i < length && text[i] >= ' ' && text[i] <= '~' ? (chtype)text[i] : ' ');
}

/* Wide cells have a gap after them, and their tiles a line below, so that neighbours stay apart. */
static int gap_of(const Board *board) {
    return board->cell_width > NARROWEST_CELL;
}

static void draw_cell(const Board *board, const CanvasCell *cell) {
    int gap = gap_of(board);
    if (cell->solid)
        screen_tile(cell->ink);
    else
        screen_ink(cell->ink, cell->tint);
    if (cell->solid && gap)
        attr_on(A_UNDERLINE, nullptr);
    put_text(cell->text, board->cell_width - gap);
    screen_ink(INK_PLAIN, cell->tint);
    put_text("", gap);
}

bool board_begin(Board *board, const char *title) {
    if (!screen_begin())
        return false;
    lay_out(board);
    screen_tile(INK_PLAIN);
    screen_say(0, 0, COLS, " %s%*s", title, COLS, "");
    for (int32_t y = board->corner.y; y < board->corner.y + board->extent.y; y++)
        for (int32_t x = board->corner.x; x < board->corner.x + board->extent.x; x++)
            if (go_to_spot(board, (Spot){x, y}))
                draw_cell(board, canvas_cell(&board->scene->canvas, x, y));
    return true;
}

void board_heat(const Board *board, Spot spot, double heat, bool starred) {
    screen_heat(heat);
    if (go_to_spot(board, spot))
        put_text((char[]){starred ? '*' : '.', (char)('0' + (int)(heat * 9))},
                 board->cell_width - gap_of(board));
}

static void draw_sprites(const Board *board, double time) {
    for (size_t id = 0; id < CANVAS_MAX_SPRITES; id++) {
        const Sprite *sprite = &board->scene->canvas.sprites[id];
        char text[] = {sprite->text[0], sprite->text[1]};
        if (!text[1] && sprite->wounds)
            text[1] = (char)('0' + clamp(100 - sprite->wounds, 0, 99) / 10);
        if (!text[0] || !go_to(board, scene_position(board->scene, id, time)))
            continue;
        screen_tile(sprite->selected ? INK_PLAIN : sprite->ink);
        put_text(text, board->cell_width);
    }
}

/* Over the ground it is a pair of brackets; over anything else it recolours what is there. */
static void draw_cursor(const Board *board, Spot spot, const char *brackets) {
    if (!go_to_spot(board, spot))
        return;
    char under[NARROWEST_CELL + 1] = "";
    innstr(under, NARROWEST_CELL);
    screen_tile(INK_ACCENT);
    put_text(strspn(under, " .") == NARROWEST_CELL ? brackets : under, board->cell_width);
}

/* A line for each player, after the seats that it takes. */
static void draw_players(Board *board) {
    const Cast *cast = board->cast;
    for (int32_t first = 0, listed = 0; first < cast->seats; first++) {
        if (listed >> first & 1)
            continue;
        int column = board->panel_column;
        for (int32_t seat = first; seat < cast->seats; seat++)
            if (strcmp(cast->entrants[seat]->name, cast->entrants[first]->name) == 0) {
                listed |= 1 << seat;
                screen_tile(INK_SEAT + seat);
                column += screen_say(board->panel_row, column, 1, "%d", seat);
            }
        screen_ink(INK_SEAT + first, INK_PLAIN);
        screen_say(board->panel_row++, column + 1, COLS - column - 1, "%s", cast->entrants[first]->name);
    }
}

static void draw_captions(Board *board) {
    const Canvas *canvas = &board->scene->canvas;
    board->panel_row++;
    for (const Caption *caption = canvas->captions; caption != canvas->captions + canvas->caption_count;
         caption++) {
        screen_ink(caption->ink, INK_PLAIN);
        if (caption->spot.x < 0)
            board_say(board, caption->ink, "%.*s", board->terse ? COLS - board->panel_column : CAPTION_SIZE,
                      caption->text);
        else if (go_to_spot(board, caption->spot))
            screen_say(getcury(stdscr), getcurx(stdscr), board->panel_column - 1 - getcurx(stdscr), "%s",
                       caption->text);
    }
    board->panel_row++;
}

void board_finish(Board *board, double time) {
    draw_sprites(board, time);
    if (board->dragging)
        draw_cursor(board, board->anchor, "()");
    if (board->stage->pointed && !board->cursor_hidden)
        draw_cursor(board, board->cursor, "[]");
    if (board->stage->pointed) {
        screen_tile(INK_PLAIN);
        screen_say(0, COLS - 15, 15, " cursor %d,%d     ", board->cursor.x, board->cursor.y);
    }
    draw_players(board);
    draw_captions(board);
}

void board_say(Board *board, int ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = memory_vprintf(format, arguments);
    va_end(arguments);
    screen_ink(ink, INK_PLAIN);
    for (int indent = 0, done = 0; text[done] && board->panel_row < LINES - FOOT_ROWS;
         indent = HANGING_INDENT) {
        int width = COLS - board->panel_column - indent, length = (int)strlen(text + done);
        const char *space = length > width ? memrchr(text + done + 1, ' ', (size_t)width) : nullptr;
        length = space ? (int)(space - text) - done : length;
        screen_say(board->panel_row++, board->panel_column + indent, width, "%.*s", length, text + done);
        done += length + (space != nullptr);
    }
    free(text);
}

void board_foot(int ink, const char *status, const char *keys) {
    screen_ink(INK_FAINT, INK_PLAIN);
    screen_say(LINES - 1, LEFT, COLS - LEFT, "%s", keys);
    screen_ink(ink, INK_PLAIN);
    screen_say(LINES - FOOT_ROWS, LEFT, COLS - LEFT, "%s", status);
}

void board_point(Board *board, Spot spot) {
    const Canvas *canvas = &board->scene->canvas;
    board->cursor = (Spot){clamp(spot.x, 0, canvas->width - 1), clamp(spot.y, 0, canvas->height - 1)};
    board->camera_held = false;
}

Spot board_middle(const Board *board) {
    return (Spot){board->corner.x + board->extent.x / 2, board->corner.y + board->extent.y / 2};
}

Pointing board_grab(Board *board) {
    board->dragging = !board->dragging;
    if (board->dragging)
        board->anchor = board->cursor;
    return board->dragging ? POINTING_MOVED : POINTING_DONE;
}

/* A click leaves the camera where it is, so that a second one meets the same cell. A drag off the edge of the
   map scrolls it. */
static Pointing take_mouse(Board *board, int *foot_column) {
    MEVENT event = screen_mouse();
    if (board->cell_width == 0)
        return POINTING_NOT;
    bool pressed = event.bstate & BUTTON1_PRESSED && !board->dragging;
    Spot seen = {(event.x - LEFT + board->cell_width) / board->cell_width - 1, event.y - TOP};
    bool inside = seen.x >= 0 && seen.y >= 0 && seen.x < board->extent.x && seen.y < board->extent.y;
    if (pressed && event.y == LINES - FOOT_ROWS)
        *foot_column = event.x;
    if (!board->dragging && !(pressed && inside))
        return POINTING_NOT;
    board_point(board, (Spot){board->corner.x + seen.x, board->corner.y + seen.y});
    board->camera_held = inside;
    return pressed || event.bstate & BUTTON1_RELEASED ? board_grab(board) : POINTING_MOVED;
}

Pointing board_take_key(Board *board, int key, int *foot_column) {
    static const struct {
        int key;
        Spot step;
    } STEPS[] = {{KEY_LEFT, {-1, 0}},     {KEY_RIGHT, {1, 0}},     {KEY_UP, {0, -1}},    {KEY_DOWN, {0, 1}},
                 {KEY_SLEFT, {-LEAP, 0}}, {KEY_SRIGHT, {LEAP, 0}}, {KEY_SR, {0, -LEAP}}, {KEY_SF, {0, LEAP}}};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        if (key == STEPS[i].key) {
            board_point(board, (Spot){board->cursor.x + STEPS[i].step.x, board->cursor.y + STEPS[i].step.y});
            return POINTING_MOVED;
        }
    if (key == '\n' && !board->dragging)
        board_grab(board);
    return key == '\n' ? board_grab(board) : key == KEY_MOUSE ? take_mouse(board, foot_column) : POINTING_NOT;
}
