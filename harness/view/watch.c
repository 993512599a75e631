#include "harness/view/watch.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/explain/text.h"
#include "harness/output/json.h"
#include "harness/run/interrupt.h"
#include "harness/view/board.h"
#include "harness/view/pace.h"
#include "harness/view/screen.h"

enum { RECENT_TICKS = 300, SEEK_STEPS = 20, CANDIDATES_SHOWN = 5, PARTS_SHOWN = 8, STATUS_WIDTH = 32 };

static const char KEYS[] = "Space pause  , . step  + - speed  [ ] seek  Tab select  m map  ? help  q quit";
static const char HELP[] = "Time:\n"
                           "  Space  pause or go on        , .  a tick back or on     + -  speed\n"
                           "  [ ]    a twentieth back, on  0-9  jump to that tenth    Home End\n"
                           "  A click on the bar at the bottom goes there.\n"
                           "Decisions:\n"
                           "  The panel explains the last decision of whoever is selected.\n"
                           "  Tab selects the next, and Shift-Tab the one before. On a map, click one,\n"
                           "  or move the cursor with the arrows (Shift: faster) and press Enter.\n"
                           "  m lays the score over the cells, from .0 (lowest) to .9 (highest), and then\n"
                           "  each feature in turn. * is the cell that was chosen.\n";

typedef struct {
    Reel *reel;
    Board board;
    Pace pace;
    char *title, *verdict;

    int32_t selected; /* a Decider's ID */
    bool following;   /* the cursor, and so the camera, stays with it */
    char *map;        /* what is laid over the cells, or nullptr */
    size_t moment;    /* that `explanation` is of */
    json_t *explanation;
} Watch;

static int64_t now(const Watch *watch) {
    return watch->reel->shown.playhead.tick;
}

static Sprite *sprite_of(const Watch *watch, int32_t decider) {
    return decider >= 0 && decider < CANVAS_MAX_SPRITES ? &watch->board.scene->canvas.sprites[decider]
                                                        : nullptr;
}

/* Where the maker of a decision is now; aside if it has no place, or is gone. */
static Spot spot_of(const Watch *watch, const Moment *moment) {
    const Sprite *sprite = sprite_of(watch, moment->decider);
    return !sprite ? moment->spot : sprite->text[0] ? sprite->spot : SPOT_ASIDE;
}

/* How far a decider is from what the user asks for, or -1 if it is out of the question. */
typedef int64_t Remoteness(const Watch *watch, const Moment *moment);

static int64_t from_cursor(const Watch *watch, const Moment *moment) {
    Spot spot = spot_of(watch, moment), cursor = watch->board.cursor;
    return spot.x < 0 ? -1 : abs(spot.x - cursor.x) + abs(spot.y - cursor.y);
}

static int64_t after_selected(const Watch *watch, const Moment *moment) {
    return (uint32_t)(moment->decider - watch->selected - 1);
}

static int64_t before_selected(const Watch *watch, const Moment *moment) {
    return (uint32_t)(watch->selected - moment->decider - 1);
}

/* Among those who have decided lately, and are not gone. */
static void select_nearest(Watch *watch, Remoteness *remoteness) {
    const Moment *moments = watch->reel->moments, *best = nullptr;
    for (size_t i = reel_moments_seen(watch->reel); i-- > 0;) {
        if (moments[i].tick + RECENT_TICKS <= now(watch))
            break;
        const Sprite *sprite = sprite_of(watch, moments[i].decider);
        int64_t distance = sprite && !sprite->text[0] ? -1 : remoteness(watch, &moments[i]);
        if (distance >= 0 && (!best || distance < remoteness(watch, best)))
            best = &moments[i];
    }
    if (best)
        watch->selected = best->decider;
    watch->following = best;
}

static void forget_explanation(Watch *watch) {
    json_decref(watch->explanation);
    watch->explanation = nullptr;
}

/* The score, then each weighted feature, then nothing. */
static void choose_next_map(Watch *watch) {
    json_t *weights = json_object_get(watch->explanation, "weights");
    void *at = watch->map ? json_object_iter_at(weights, watch->map) : nullptr;
    at = at ? json_object_iter_next(weights, at) : json_object_iter(weights);
    char *next = !watch->map ? memory_printf("score")
                 : at        ? memory_printf("%s", json_object_iter_key(at))
                             : nullptr;
    free(watch->map);
    watch->map = next;
    forget_explanation(watch);
}

static bool explain_selected(Watch *watch, Problem *problem) {
    Reel *reel = watch->reel;
    size_t after = reel_moments_seen(reel);
    while (after > 0 && (reel->moments[after - 1].decider != watch->selected ||
                         reel->moments[after - 1].decision.follow_up))
        after--;
    if (after == 0 || after - 1 != watch->moment)
        forget_explanation(watch);
    if (after == 0 || watch->explanation)
        return true;
    watch->moment = after - 1;
    /* Another seat's agent may have other evaluators, and lack the feature. */
    const Agent *agent = reel->recording.cast.entrants[reel->moments[watch->moment].decision.seat]->agent;
    bool has_map = watch->map && explanation_can_map(agent, watch->map);
    watch->explanation = reel_explain(
        reel, watch->moment, nullptr,
        (Inquiry){.candidates = CANDIDATES_SHOWN, .map = has_map ? watch->map : nullptr, .brief = true},
        problem);
    return watch->explanation;
}

static void draw_map(const Board *board, const json_t *map) {
    const json_t *cells = json_object_get(map, "cells");
    double low = json_figure_at(map, "low"), span = json_figure_at(map, "high") - low;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        board_heat(board, (Spot){(int32_t)json_whole_at(cell, "x"), (int32_t)json_whole_at(cell, "y")},
                   span > 0 ? (json_figure_at(cell, "value") - low) / span : 0, i == 0);
    }
}

static void draw_explanation(Watch *watch) {
    Board *board = &watch->board;
    const json_t *explanation = watch->explanation, *map = json_object_get(explanation, "map");
    if (!explanation) {
        board_say(board, INK_FAINT, "No decision yet.");
        return;
    }
    board_say(board, INK_SEAT + (int)json_whole_at(explanation, "seat"), "%s, decision %zu",
              json_text_at(explanation, "decider"), watch->moment);
    if (map)
        board_say(board, INK_ACCENT, "map: %s, %.4g to %.4g", json_text_at(map, "of"),
                  json_figure_at(map, "low"), json_figure_at(map, "high"));
    json_t *lines = explanation_brief(explanation, PARTS_SHOWN);
    for (size_t i = 0; i < json_array_size(lines); i++)
        board_say(board, INK_PLAIN, "%s", json_string_value(json_array_get(lines, i)));
    json_decref(lines);
}

static void draw_foot(Watch *watch) {
    int64_t ticks = watch->reel->ticks;
    char *status =
        memory_printf("%-7s x%-4g tick %" PRId64 "/%" PRId64, watch->pace.paused ? "paused" : "playing",
                      pace_speed(&watch->pace), now(watch), ticks);
    board_foot(INK_PLAIN, status, KEYS);
    free(status);
    for (int column = STATUS_WIDTH; column < COLS - 1; column++) {
        bool passed = (column - STATUS_WIDTH) * ticks <= now(watch) * (COLS - 2 - STATUS_WIDTH);
        screen_ink(passed ? INK_ACCENT : INK_OBSTACLE, INK_PLAIN);
        mvaddch(LINES - 2, column, passed ? '=' : '-');
    }
}

static bool draw(Watch *watch, bool slide, Problem *problem) {
    Board *board = &watch->board;
    reel_draw(watch->reel, scene_clear(board->scene));
    scene_follow(board->scene, now(watch), slide);
    if (!explain_selected(watch, problem))
        return false;
    Sprite *sprite = sprite_of(watch, watch->selected);
    if (sprite)
        sprite->selected = true;
    Spot spot = watch->explanation ? spot_of(watch, &watch->reel->moments[watch->moment]) : SPOT_ASIDE;
    if (watch->following && spot.x >= 0)
        board_point(board, spot);
    board->cursor_hidden = watch->following && sprite;
    if (!board_begin(board, watch->title)) {
        watch->pace.paused = true;
        return true;
    }
    draw_map(board, json_object_get(watch->explanation, "map"));
    board_finish(board, (double)now(watch) + watch->pace.fraction);
    draw_explanation(watch);
    draw_foot(watch);
    if (now(watch) == watch->reel->ticks) {
        screen_tile(INK_ACCENT);
        screen_say(0, 0, COLS, " %s: %s%*s", watch->title, watch->verdict, COLS, "");
    }
    return true;
}

/* The tick that a key asks for. A step also pauses. */
static int64_t tick_for(Watch *watch, int key, int foot_column) {
    int64_t ticks = watch->reel->ticks, leap = ticks / SEEK_STEPS + 1;
    if (key == '.' || key == ',') {
        watch->pace.paused = true;
        return now(watch) + (key == '.' ? 1 : -1);
    }
    if (foot_column >= STATUS_WIDTH)
        return ticks * (foot_column - STATUS_WIDTH) / (COLS - 2 - STATUS_WIDTH);
    if (key >= '0' && key <= '9')
        return ticks * (key - '0') / 10;
    if (key == KEY_HOME || (key == ' ' && now(watch) == ticks))
        return 0;
    return key == KEY_END ? ticks : now(watch) + leap * ((key == ']') - (key == '['));
}

static void take_key(Watch *watch, int key) {
    int foot_column = 0;
    if (!watch->reel->stage->pointed)
        key = key == KEY_LEFT ? ',' : key == KEY_RIGHT ? '.' : key;
    Pointing pointing = board_take_key(&watch->board, key, &foot_column);
    watch->following &= pointing == POINTING_NOT;
    if (pointing == POINTING_DONE || key == '\t' || key == KEY_BTAB)
        select_nearest(watch, key == '\t' ? after_selected : key == KEY_BTAB ? before_selected : from_cursor);
    else if (key == 'm')
        choose_next_map(watch);
    else if (key == '?')
        screen_explain("Watching a replay", (const char *[]){HELP, watch->reel->stage->legend, nullptr});
    watch->pace.paused ^= key == ' ';
    pace_take_key(&watch->pace, key);
    reel_seek(watch->reel, tick_for(watch, key, foot_column));
}

static bool run(Watch *watch, Problem *problem) {
    for (int key = ERR; key != 'q'; key = screen_key()) {
        int64_t before = now(watch);
        if (key != ERR)
            take_key(watch, key);
        bool jumped = now(watch) != before;
        reel_seek(watch->reel, now(watch) + pace_due(&watch->pace));
        watch->pace.paused |= now(watch) == watch->reel->ticks;
        if (!interrupt_check(problem) || !draw(watch, !jumped && !watch->pace.paused, problem))
            return false;
    }
    return true;
}

bool watch_reel(Reel *reel, size_t *moment, Problem *problem) {
    if (!screen_open(problem))
        return false;
    const Recording *recording = &reel->recording;
    Watch watch = {.reel = reel,
                   .board = {.scene = scene_create(&recording->arena.shape),
                             .stage = reel->stage,
                             .cast = &recording->cast,
                             .terse = recording->cast.seats > 2},
                   .pace = {.steps_per_second = reel->stage->ticks_per_second, .read_at = clock_seconds()},
                   .title = reel_title(reel),
                   .verdict = cast_verdict(&recording->cast, &reel->result),
                   .selected = reel_first_decider(reel),
                   .following = true};
    bool watched = run(&watch, problem);
    screen_close();
    *moment = watch.moment;
    forget_explanation(&watch);
    scene_destroy(watch.board.scene);
    free(watch.title);
    free(watch.verdict);
    free(watch.map);
    return watched;
}
