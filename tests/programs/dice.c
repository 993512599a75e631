/* A plugin game that costs next to nothing, for testing and measuring the harness around it. In its turn a
   seat takes one of four dice, and the most pips win. */
#include <stdio.h>

#include "evaluators/evaluator.h"
#include "games/random.h"

enum { DICE = 4, FACES = 6 };
enum { OPTION_SEATS, OPTION_SWAP, OPTION_ROUNDS, OPTIONS };
enum { FEATURE_PIPS, FEATURE_PLACE, FEATURES };

typedef struct {
    Random random;
    int64_t turn, turns, points[GAME_MAX_SEATS];
    int32_t seats;
    uint32_t pips[DICE];
} Table;

static const Option OPTION_LIST[OPTIONS] = {
    [OPTION_SEATS] = {"seats", "how many play", 1, GAME_MAX_SEATS, .preset = 2},
    [OPTION_SWAP] = {"swap", "1 to play each seed from both sides", 0, 1, .preset = 0},
    [OPTION_ROUNDS] = {"rounds", "how many dice each seat takes", 1, INT32_MAX, .preset = 2},
};

static Shape shape(const Settings *settings) {
    return (Shape){.seats = settings->value[0][OPTION_SEATS],
                   .symmetric = !settings->value[0][OPTION_SWAP],
                   .state_size = sizeof(Table),
                   .unhashed_size = sizeof(Random),
                   .max_sites = DICE,
                   .max_deeds = 1,
                   .canvas_width = 1,
                   .canvas_height = 1};
}

static void start(void *state, const Settings *settings, uint64_t seed) {
    Table *table = state;
    table->random = random_stream(seed, 0);
    table->seats = settings->value[0][OPTION_SEATS];
    table->turns = (int64_t)table->seats * settings->value[0][OPTION_ROUNDS];
}

static bool advance(void *state, Decision *next) {
    Table *table = state;
    for (int die = 0; die < DICE; die++)
        table->pips[die] = 1 + random_below(&table->random, FACES);
    *next = (Decision){.seat = (int32_t)(table->turn % table->seats)};
    return table->turn < table->turns;
}

static void list(const void *, Decision, Candidates *candidates) {
    candidates->site_count = DICE;
    candidates->deed_count = 1;
    for (uint32_t die = 0; die < DICE; die++)
        candidates->sites[die] = die;
    candidates->deeds[0] = 0;
    *candidates_row(candidates, 0) = (1U << DICE) - 1;
}

static void play(void *state, Decision decision, Move move) {
    Table *table = state;
    table->points[decision.seat] += table->pips[move.site];
    table->turn++;
}

static void forget(void *state, int32_t, uint64_t seed) {
    ((Table *)state)->random = random_stream(seed, 0);
}

static void judge(const void *state, Outcome *outcome) {
    const Table *table = state;
    *outcome = (Outcome){.ticks = table->turn, .ending = "counted"};
    for (int32_t seat = 0; seat < table->seats; seat++) {
        outcome->score[seat] = (double)table->points[seat];
        outcome->rank[seat] = 1;
        for (int32_t other = 0; other < table->seats; other++)
            outcome->rank[seat] += table->points[other] > table->points[seat];
    }
}

static void name_move(const void *, Decision, Move move, char name[GAME_MOVE_NAME_SIZE]) {
    snprintf(name, GAME_MOVE_NAME_SIZE, "die %u", move.site);
}

static void draw(const void *, Canvas *) {
}

const Game kumite_game = {.abi_version = GAME_ABI_VERSION,
                          .name = "dice",
                          .help = "take the best of four dice",
                          .rules_version = 1,
                          .options = OPTION_LIST,
                          .option_count = OPTIONS,
                          .tuning_games = 2000,
                          .shape = shape,
                          .start = start,
                          .advance = advance,
                          .list = list,
                          .play = play,
                          .forget = forget,
                          .outcome = judge,
                          .name_move = name_move,
                          .draw = draw};

static const Feature FEATURE_LIST[FEATURES] = {
    [FEATURE_PIPS] = {"pips", "what the die shows", .scope = SCOPE_SITE},
    [FEATURE_PLACE] = {"place", "where it lies, which does not matter", .scope = SCOPE_SITE},
};

static void fill(const Query *query) {
    const Table *table = query->state;
    for (int die = 0; query->scope == SCOPE_SITE && die < DICE; die++) {
        if (query->columns[FEATURE_PIPS])
            query->columns[FEATURE_PIPS][die] = (float)table->pips[die];
        if (query->columns[FEATURE_PLACE])
            query->columns[FEATURE_PLACE][die] = (float)die;
    }
}

const Evaluator kumite_evaluator = {.abi_version = EVALUATOR_ABI_VERSION,
                                    .name = "dice",
                                    .version = 1,
                                    .game = "dice",
                                    .rules_version = 1,
                                    .features = FEATURE_LIST,
                                    .feature_count = FEATURES,
                                    .fill = fill};
