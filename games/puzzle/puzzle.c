/* The puzzle as a Game: its options, its tasks and its hooks. One tick is one turn. */
#include "games/puzzle/puzzle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/puzzle/picture.h"
#include "games/puzzle/position.h"
#include "games/puzzle/turn.h"

enum { STREAM_PIECES, STREAM_TARGETS, STREAM_GARBAGE, STREAM_INTENT };
enum { MOST_TURNS = 1000000 };

static const Option OPTIONS[PUZZLE_OPTIONS] = {
    [PUZZLE_MODE] = {"mode", "two players, or one against rising garbage, for score",
                     .labels = (const char *const[]){"versus", "solo", nullptr}},
    [PUZZLE_DIFFICULTY] = {"difficulty", "solo only: the targets, and how fast garbage rises", .preset = 1,
                           .labels = (const char *const[]){"easy", "normal", "hard", nullptr}},
    [PUZZLE_TARGET_PERIOD] = {"target_period", "pieces between changes of target", .low = 1,
                              .high = MOST_TURNS, .preset = 20},
    [PUZZLE_GARBAGE_POINTS] = {"garbage_points", "points that make one garbage block", .low = 1,
                               .high = 1000000, .preset = 15},
    [PUZZLE_MARGIN_TURN] = {"margin_turn",
                            "versus only: the turn from which garbage_points halves, every 20 turns",
                            .high = MOST_TURNS, .preset = 100},
    [PUZZLE_GARBAGE_LIMIT] = {"garbage_limit", "the most garbage blocks that fall in a turn",
                              .high = ROWS * COLUMNS, .preset = 21},
    [PUZZLE_TURN_LIMIT] = {"turn_limit", "versus only: turns before the higher score wins", .low = 1,
                           .high = MOST_TURNS, .preset = 1000},
};

static TaskResult update_choose(void *, Slice *slice, Decision *next) {
    uint32_t seat = 0;
    if (!slice_take(slice, &seat))
        return TASK_DONE;
    *next = (Decision){.seat = (int32_t)seat, .actor = (int32_t)seat};
    return TASK_ASKS;
}

static TaskResult update_drop(void *state, Slice *, Decision *) {
    Puzzle *puzzle = state;
    int32_t sent[PUZZLE_SEATS] = {};
    for (int32_t seat = 0; seat < puzzle->seats; seat++) {
        sent[seat] = turn_drop(puzzle, &puzzle->sides[seat], puzzle->sides[seat].intent);
        puzzle->sides[seat].intent = 0;
    }
    if (puzzle->seats == 1) {
        turn_raise_tide(puzzle);
    } else {
        int32_t receiver = sent[0] > sent[1] ? 1 : 0;
        puzzle->sides[receiver].pending += abs(sent[0] - sent[1]);
    }
    bool has_turns_left = turn_finish(puzzle);
    return has_turns_left && !puzzle->sides[0].lost && !puzzle->sides[1].lost ? TASK_DONE : TASK_ENDS_GAME;
}

static const Task TASK_TABLE[] = {
    {.name = "choose", .priority = 1, .update = update_choose, .draw_priority = 2, .draw = picture_pieces},
    {.name = "drop", .priority = 2, .update = update_drop, .draw_priority = 1, .draw = picture_fields},
};
static const Tasks TASKS = {TASK_TABLE, COUNT_OF(TASK_TABLE)};

static Shape puzzle_shape(const Settings *settings) {
    int32_t seats = settings->value[0][PUZZLE_MODE] == PUZZLE_SOLO ? 1 : PUZZLE_SEATS;
    return (Shape){.seats = seats,
                   .symmetric = true,
                   .state_size = sizeof(Puzzle),
                   .unhashed_size = offsetof(Puzzle, options),
                   .max_sites = FIELD_MOVES,
                   .max_deeds = 1,
                   .canvas_width = picture_width(seats),
                   .canvas_height = PICTURE_HEIGHT};
}

static void seed_streams(Puzzle *puzzle, uint64_t seed) {
    puzzle->pieces = random_stream(seed, STREAM_PIECES);
    puzzle->targets = random_stream(seed, STREAM_TARGETS);
    puzzle->garbage = random_stream(seed, STREAM_GARBAGE);
}

static void puzzle_start(void *state, const Settings *settings, uint64_t seed) {
    Puzzle *puzzle = state;
    memcpy(puzzle->options, settings->value[0], sizeof puzzle->options);
    puzzle->seats = puzzle_shape(settings).seats;
    /* Solo is endless, and cheaper garbage would only help the player against the tide. */
    if (puzzle->seats == 1)
        puzzle->options[PUZZLE_MARGIN_TURN] = puzzle->options[PUZZLE_TURN_LIMIT] = MOST_TURNS;
    seed_streams(puzzle, seed);
    turn_deal(puzzle, 0);
    turn_deal(puzzle, 1);
    schedule_init(&puzzle->schedule, TASKS);
    schedule_add(&puzzle->schedule, TASKS, "choose", (Timing){.objects = (uint32_t)puzzle->seats}, puzzle);
    schedule_add(&puzzle->schedule, TASKS, "drop", (Timing){}, puzzle);
}

static bool puzzle_advance(void *state, Decision *next) {
    return schedule_advance(&((Puzzle *)state)->schedule, TASKS, state, next);
}

static void puzzle_list(const void *state, Decision decision, Candidates *candidates) {
    const Puzzle *puzzle = state;
    candidates->site_count = puzzle->piece.first == puzzle->piece.second ? FIELD_MOVES / 2 : FIELD_MOVES;
    candidates->deed_count = 1;
    memcpy(candidates->sites, field_moves, sizeof field_moves);
    candidates->deeds[0] = 0;
    candidates->legal[0] =
        field_legal_moves(&puzzle->sides[decision.seat].field) & ((1U << candidates->site_count) - 1);
}

static void puzzle_play(void *state, Decision decision, Move move) {
    ((Puzzle *)state)->sides[decision.seat].intent = move.site;
}

static void puzzle_forget(void *state, int32_t seat, uint64_t seed) {
    Puzzle *puzzle = state;
    seed_streams(puzzle, seed);
    if (seat == 0)
        return;
    /* The first seat has already chosen. The upward and rightward moves exist for every piece. */
    uint32_t legal = field_legal_moves(&puzzle->sides[0].field), move = 0;
    Random random = random_stream(seed, STREAM_INTENT);
    do
        move = random_below(&random, FIELD_MOVES / 2);
    while (!(legal >> move & 1));
    puzzle->sides[0].intent = field_moves[move];
}

/* Plays on one field only: the opponent stands still, and sends nothing more. */
static Line puzzle_foresee(void *state, Decision *decision, Move move) {
    Puzzle *puzzle = state;
    PuzzleSide *side = &puzzle->sides[decision->seat];
    turn_drop(puzzle, side, move.site);
    if (puzzle->seats == 1)
        turn_raise_tide(puzzle);
    return side->lost ? LINE_LOST : turn_finish(puzzle) ? LINE_GOES_ON : LINE_ENDS;
}

static void puzzle_outcome(const void *state, Outcome *outcome) {
    static const char *const ENDINGS[] = {"turn limit", "topped out", "both topped out"};
    const Puzzle *puzzle = state;
    for (int32_t seat = 0; seat < puzzle->seats; seat++) {
        const PuzzleSide *own = &puzzle->sides[seat], *other = &puzzle->sides[puzzle->seats - 1 - seat];
        outcome->rank[seat] = 1 + (own->lost == other->lost ? own->score < other->score : own->lost != 0);
        outcome->score[seat] = (double)own->score;
    }
    outcome->ticks = puzzle->turn;
    outcome->ending = ENDINGS[puzzle->sides[0].lost + puzzle->sides[1].lost];
}

static void puzzle_name_move(const void *, Decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    snprintf(name, GAME_MOVE_NAME_SIZE, "%u%c", move.site / SIDES + 1, "urdl"[move.site % SIDES]);
}

static void puzzle_draw(const void *state, Canvas *canvas) {
    schedule_draw(&((const Puzzle *)state)->schedule, TASKS, state, canvas);
}

static TickResult puzzle_step(void *state, Decision *next) {
    return schedule_step(&((Puzzle *)state)->schedule, TASKS, state, next);
}

static const Stage STAGE = {
    .ticks_per_second = 1,
    .legend = picture_legend,
    .step = puzzle_step,
    .identify = picture_identify,
    .locate = picture_locate,
    .preview = picture_preview,
    .controls = &puzzle_controls,
};

const Game puzzle_game = {
    .abi_version = GAME_ABI_VERSION,
    .name = "puzzle",
    .help = "a falling-block game in which numbers and operators line up into calculations",
    .rules_version = PUZZLE_RULES_VERSION,
    .options = OPTIONS,
    .option_count = PUZZLE_OPTIONS,
    .tuning_games = 60000,
    .shape = puzzle_shape,
    .start = puzzle_start,
    .advance = puzzle_advance,
    .list = puzzle_list,
    .play = puzzle_play,
    .forget = puzzle_forget,
    .outcome = puzzle_outcome,
    .name_move = puzzle_name_move,
    .draw = puzzle_draw,
    .foresee = puzzle_foresee,
    .read_position = position_read,
    .stage = &STAGE,
};
