/* A game for kumite, with its evaluator. It starts out as Pig: roll a die as often as you dare, and hold to
   bank what you rolled; a one loses it. Replace the rules with yours, and run `kumite check` after each
   change.

   games/game.h and evaluators/evaluator.h give the contract of each hook. In short: hooks run on many
   threads, so they write only to the state that they are given, and they allocate nothing and read
   no clock. */
#include <stdio.h>

#include "evaluators/evaluator.h"
#include "games/random.h"

/* Raise this whenever the same seed and moves could give another match. */
enum { RULES_VERSION = 1 };

enum { SEATS = 2, FACES = 6 };

/* The whole state: flat integers and no pointers, so that kumite can copy and hash it. */
typedef struct {
    Random dice; /* random streams come first, and are left out of the hash */
    int32_t banked[SEATS];
    int32_t pot, seat, goal, rolls;
} State;

/* What `--set NAME=VALUE` accepts. */
enum { OPTION_GOAL };
static const Option OPTIONS[] = {
    [OPTION_GOAL] = {.name = "goal", .help = "the points that win", .low = 10, .high = 1000, .preset = 100},
};

/* A move is a site (where) and a deed (what). Pig has no places, so it lists one site. */
enum { ROLL, HOLD, DEEDS };

static Shape shape([[maybe_unused]] const Settings *settings) {
    return (Shape){.seats = SEATS,
                   .symmetric = false, /* going first helps, so each seed is played from both sides */
                   .state_size = sizeof(State),
                   .unhashed_size = offsetof(State, banked),
                   .max_sites = 1,
                   .max_deeds = DEEDS,
                   .canvas_width = 21,
                   .canvas_height = SEATS};
}

/* The state arrives zeroed. All chance must come from the seed. */
static void start(void *memory, const Settings *settings, uint64_t seed) {
    State *state = memory;
    state->dice = random_stream(seed, 0);
    state->goal = settings->value[0][OPTION_GOAL];
}

static int32_t points_of(const State *state, int32_t seat) {
    return state->banked[seat] + (seat == state->seat ? state->pot : 0);
}

/* Runs until somebody must choose, and says who. False once the game is over. */
static bool advance(void *memory, Decision *next) {
    const State *state = memory;
    *next = (Decision){.seat = state->seat};
    return points_of(state, state->seat) < state->goal;
}

/* Each deed has a row of bits, which says from which sites it is legal. */
static void list(const void *memory, [[maybe_unused]] Decision decision, Candidates *candidates) {
    const State *state = memory;
    candidates->site_count = 1;
    candidates->sites[0] = 0;
    candidates->deed_count = DEEDS;
    for (uint32_t deed = 0; deed < DEEDS; deed++) {
        candidates->deeds[deed] = deed;
        *candidates_row(candidates, deed) = deed == ROLL || state->pot > 0;
    }
}

static void play(void *memory, Decision decision, Move move) {
    State *state = memory;
    if (move.deed == HOLD) {
        state->banked[decision.seat] += state->pot;
    } else {
        int32_t face = 1 + (int32_t)random_below(&state->dice, FACES);
        state->rolls++;
        state->pot += face;
        if (face > 1)
            return;
    }
    state->pot = 0;
    state->seat = (state->seat + 1) % SEATS;
}

/* Redraws all that the seat cannot see, so that an agent that looks ahead cannot cheat. */
static void forget(void *memory, [[maybe_unused]] int32_t seat, uint64_t seed) {
    ((State *)memory)->dice = random_stream(seed, 0);
}

static void outcome(const void *memory, Outcome *outcome) {
    const State *state = memory;
    *outcome = (Outcome){.ticks = state->rolls, .ending = "goal"};
    for (int32_t seat = 0; seat < SEATS; seat++) {
        outcome->rank[seat] = seat == state->seat ? 1 : 2;
        outcome->score[seat] = points_of(state, seat);
    }
}

static void name_move([[maybe_unused]] const void *memory, [[maybe_unused]] Decision decision, Move move,
                      char name[GAME_MOVE_NAME_SIZE]) {
    snprintf(name, GAME_MOVE_NAME_SIZE, "%s", move.deed == ROLL ? "roll" : "hold");
}

/* A race track for each seat, which `kumite replay` shows. */
static void draw(const void *memory, Canvas *canvas) {
    const State *state = memory;
    for (int32_t seat = 0; seat < SEATS; seat++)
        for (int32_t x = 0; x < canvas->width; x++) {
            int32_t points = x * state->goal / (canvas->width - 1);
            if (points <= points_of(state, seat))
                canvas_put(canvas, x, seat, points <= state->banked[seat] ? "##" : "++", INK_SEAT + seat);
            else
                canvas_put(canvas, x, seat, " .", INK_FAINT);
        }
}

const Game kumite_game = {
    .abi_version = GAME_ABI_VERSION,
    .name = "my_game",
    .help = "roll a die as often as you dare; a one loses what you have not banked",
    .rules_version = RULES_VERSION,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .tuning_games = 40000,
    .shape = shape,
    .start = start,
    .advance = advance,
    .list = list,
    .play = play,
    .forget = forget,
    .outcome = outcome,
    .name_move = name_move,
    .draw = draw,
};

/* The evaluator: what an agent file can weigh, or test in a rule. */
enum { ROLLING, AT_RISK, LEAD_AT_RISK };
static const Feature FEATURES[] = {
    [ROLLING] = {.name = "rolling", .help = "1 for a roll", .scope = SCOPE_DEED},
    [AT_RISK] = {.name = "at_risk", .help = "the points that a roll could lose", .scope = SCOPE_DEED},
    [LEAD_AT_RISK] = {.name = "lead_at_risk",
                      .help = "for a roll, the lead in banked points",
                      .scope = SCOPE_DEED},
};

/* Fills a column for each feature in use: here, a value for each deed. The other columns are nullptr. */
static void fill(const Query *query) {
    const State *state = query->state;
    int32_t own = query->decision.seat, lead = state->banked[own] - state->banked[1 - own];
    const int32_t values[] = {[ROLLING] = 1, [AT_RISK] = state->pot, [LEAD_AT_RISK] = lead};
    for (size_t feature = 0; feature < COUNT_OF(FEATURES); feature++)
        for (uint32_t i = 0; query->columns[feature] && i < query->candidates->deed_count; i++)
            query->columns[feature][i] = query->candidates->deeds[i] == ROLL ? (float)values[feature] : 0;
}

const Evaluator kumite_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "my_game",
    .version = 1,
    .game = "my_game",
    .rules_version = RULES_VERSION,
    .features = FEATURES,
    .feature_count = COUNT_OF(FEATURES),
    .fill = fill,
};
