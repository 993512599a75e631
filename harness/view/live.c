#include "harness/view/live.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/run/interrupt.h"
#include "harness/view/screen.h"

/* The left hand's keys are the first person's. The right hand's are the second's, if there is one. */
static const struct {
    int key, hand;
    unsigned gesture;
} BUTTONS[] = {{'a', 0, GESTURE_LEFT},      {'d', 0, GESTURE_RIGHT},     {'w', 0, GESTURE_TURN},
               {'e', 0, GESTURE_TURN_BACK}, {'z', 0, GESTURE_TURN_BACK}, {'s', 0, GESTURE_DOWN},
               {' ', 0, GESTURE_DROP},      {KEY_LEFT, 1, GESTURE_LEFT}, {KEY_RIGHT, 1, GESTURE_RIGHT},
               {KEY_UP, 1, GESTURE_TURN},   {'/', 1, GESTURE_TURN_BACK}, {KEY_DOWN, 1, GESTURE_DOWN},
               {'\n', 1, GESTURE_DROP}};

static const char KEYS_OF_TWO[] = "left: a d w s Space   right: arrows, Enter";

bool live_teach(const Game *game) {
    const Stage *stage = game->stage;
    char *title = memory_printf("How to play %s", game->name);
    int key = screen_explain(
        title, (const char *[]){stage->controls->how_to_play, stage->pointed ? stage->legend : "", nullptr});
    free(title);
    return key == '\n' || key == ' ';
}

/* The first of the person's own things in the picture: a sprite, or else a tile. */
static Spot find_home(const Canvas *canvas) {
    for (const Sprite *sprite = canvas->sprites; sprite != canvas->sprites + CANVAS_MAX_SPRITES; sprite++)
        if (sprite->text[0] && sprite->ink == INK_SEAT)
            return sprite->spot;
    for (int32_t i = 0; i < canvas->width * canvas->height; i++)
        if (canvas->cells[i].solid && canvas->cells[i].ink == INK_SEAT)
            return (Spot){i % canvas->width, i / canvas->width};
    return (Spot){0, 0};
}

void live_init(Live *live, Bout *bout) {
    const Arena *arena = bout->match.arena;
    *live = (Live){
        .bout = bout,
        .board = {.scene = scene_create(&arena->shape), .stage = arena->game->stage, .cast = bout->cast},
        .pace = {.steps_per_second = GAME_BEATS_PER_SECOND, .read_at = clock_seconds()}};
    bout_draw(bout, scene_clear(live->board.scene));
    board_point(&live->board, find_home(&live->board.scene->canvas));
}

void live_destroy(Live *live) {
    scene_destroy(live->board.scene);
}

static bool draw(Live *live, const char *title) {
    int64_t tick = live->bout->playhead.tick;
    bout_draw(live->bout, scene_clear(live->board.scene));
    scene_follow(live->board.scene, tick, !live->pace.paused);
    if (!board_begin(&live->board, title))
        return false;
    board_finish(&live->board, (double)tick + live->pace.fraction);
    return true;
}

static void draw_foot(const Live *live) {
    const Bout *bout = live->bout;
    int64_t seconds = bout->playhead.tick / GAME_BEATS_PER_SECOND;
    const char *state = live->pace.paused ? "PAUSED" : "playing";
    char *status =
        live->board.stage->pointed
            ? memory_printf("%-7s %" PRId64 ":%02" PRId64 " x%-4g  p pause  + - speed  ? help  q quit", state,
                            seconds / 60, seconds % 60, pace_speed(&live->pace))
            : memory_printf("%-7s turn %" PRId64 "   p pause  ? help  q quit", state,
                            bout->playhead.tick + 1);
    board_foot(live->pace.paused ? INK_ACCENT : INK_PLAIN,
               live->quitting
                   ? "Press q again to abandon this match, which is then not stored, or p to go on."
                   : status,
               bout->people > 1 ? KEYS_OF_TWO : bout->controls->keys);
    free(status);
}

/* On a map, orders can be given during a pause too. */
static void point(Live *live, int key) {
    Board *board = &live->board;
    int foot_column = 0;
    pace_take_key(&live->pace, key);
    Pointing pointing = key == ' ' ? board_grab(board) : board_take_key(board, key, &foot_column);
    board->dragging &= key != SCREEN_ESCAPE;
    if (pointing == POINTING_DONE)
        bout_handle(live->bout, 0, (Gesture){GESTURE_DRAG, .from = board->anchor, .to = board->cursor});
    else if (key < KEY_MIN && isalnum(key))
        bout_handle(live->bout, 0, (Gesture){GESTURE_KEY, .to = board->cursor, .key = (char)key});
}

static void push_button(Live *live, int key) {
    for (size_t i = 0; i < COUNT_OF(BUTTONS) && !live->pace.paused; i++)
        if (BUTTONS[i].key == (key < KEY_MIN ? tolower(key) : key))
            bout_handle(live->bout, BUTTONS[i].hand % live->bout->people,
                        (Gesture){.kind = BUTTONS[i].gesture});
}

/* False if the user abandons the match. */
static bool take_key(Live *live, int key) {
    if (key == 'q' && live->quitting)
        return false;
    live->quitting = key == 'q';
    if (key == 'q' || key == 'p')
        live->pace.paused = key == 'q' || !live->pace.paused;
    else if (key == '?')
        live_teach(live->bout->playhead.game);
    else if (live->board.stage->pointed)
        point(live, key);
    else
        push_button(live, key);
    return true;
}

bool live_play(Live *live, Problem *problem) {
    Bout *bout = live->bout;
    while (!bout->playhead.over) {
        if (draw(live, bout->playhead.game->name)) {
            draw_foot(live);
            bout_look(bout, board_middle(&live->board));
        } else {
            live->pace.paused = true;
        }
        int key = screen_key();
        if (!interrupt_check(problem))
            return false;
        if (key != ERR && !take_key(live, key))
            return true;
        for (int64_t due = pace_due(&live->pace); due > 0 && !bout->playhead.over; due--)
            if (!bout_beat(bout, problem))
                return false;
    }
    return true;
}

bool live_ask_again(Live *live, const char *headline) {
    int key = ERR, foot_column = 0;
    live->pace.paused = true;
    while (key != 'r' && key != 'q' && !interrupt_is_raised()) {
        if (draw(live, "Game over"))
            board_foot(INK_ACCENT, headline, "r play again   q quit, and see your record");
        key = screen_key();
        board_take_key(&live->board, key, &foot_column);
    }
    return key == 'r';
}
