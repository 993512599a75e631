/* Gauged SPSA, the default method: which samples to play, and how gauges size the perturbations. climb.c
   learns from the rest. */
#include <string.h>

#include "harness/tune/climb.h"
#include "harness/tune/duel.h"

static const double FAR_SHARE = 0.15;

/* In log odds: the spreads are sized so that a gauge wins one game in ten. */
static const double GAUGE_COST = 2.2;

typedef struct {
    Climb climb;
    Duels duels;
    double gauges_asked, gauge_games;
    double log_size;                       /* all that the gauges have resized the spreads by */
    double opponent_duels, opponent_score; /* the recent mean score against the fixed opponent */
} State;

static size_t size(const TunerSetup *setup) {
    (void)setup;
    return sizeof(State);
}

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    climb_init(&state->climb, setup);
}

/* Gauges come often at first, and ever more rarely. */
static Probe choose_probe(State *state, const TunerSetup *setup, uint64_t number, Random *random) {
    if (state->gauges_asked < 1.1 * sqrt(((double)number + 1) / setup->games_per_sample)) {
        state->gauges_asked++;
        return PROBE_GAUGE;
    }
    return random_unit(random) < FAR_SHARE ? PROBE_FAR : PROBE_NEAR;
}

/* Lost games teach nothing, so self-play stands in while the opponent wins too many. It may lead elsewhere
   than beating this opponent, so in the second half of the run it does that only if hardly any game is won.
 */
static double opponent_share(const State *state, const TunerSetup *setup, uint64_t number) {
    double enough = 0.01 + 0.3 * fmax(0, 1 - 2 * (double)number / (double)setup->samples);
    return fmax(0.2, state->opponent_score / enough);
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    State *state = memory;
    if (duels_ask_owed(&state->duels, trial))
        return;
    Random random = sample_random(setup, ~trial->number);
    trial->role = choose_probe(state, setup, trial->number, &random);
    trial->note = state->log_size;
    trial->sample.has_rival = true;
    climb_perturb(&state->climb, setup, trial);
    bool meets_opponent = setup->objective == TUNER_OPPONENT && trial->role != PROBE_GAUGE &&
                          random_unit(&random) < opponent_share(state, setup, trial->number);
    if (meets_opponent || setup->objective == TUNER_SOLO)
        duels_split(&state->duels, trial);
}

/* The cost of a perturbation goes as the square of its size. */
static double expected_gauge_score(double log_oversize) {
    return 1 / (1 + exp(GAUGE_COST * exp(2 * log_oversize)));
}

/* A gauge is judged at the size at which it was asked. Otherwise all those that were in play together would
   each correct the same error. */
static void read_gauge(State *state, const TunerSetup *setup, const Trial *trial, DuelResult result) {
    double score = result.score, games = setup->games_per_sample;
    if (setup->objective == TUNER_SOLO)
        score = (1 + (score > result.rival_score) - (score < result.rival_score)) / 2.0;
    double surprise = (score - expected_gauge_score(trial->note - state->log_size)) / expected_gauge_score(0);
    state->gauge_games += games;
    double change = clip(0.6 * games * surprise / (state->gauge_games + 8), 0.3);
    state->log_size += change;
    climb_resize(&state->climb, setup, exp(change));
}

static void tell(void *memory, const TunerSetup *setup, const Trial *trial, double score) {
    State *state = memory;
    DuelResult result;
    if (!duels_tell(&state->duels, trial, score, &result))
        return;
    if (setup->objective == TUNER_OPPONENT && !trial->sample.has_rival) {
        state->opponent_duels = fmin(200, state->opponent_duels + 1);
        state->opponent_score +=
            ((result.score + result.rival_score) / 2 - state->opponent_score) / state->opponent_duels;
    }
    if (trial->role == PROBE_GAUGE)
        read_gauge(state, setup, trial, result);
    else
        climb_learn(&state->climb, setup, trial, duels_lead(&state->duels, setup, result));
}

static void recommend(const void *memory, const TunerSetup *setup, double *point) {
    const State *state = memory;
    memcpy(point, state->climb.average, setup->weight_count * sizeof *point);
}

const Method gauged_spsa = {.size = size, .start = start, .ask = ask, .tell = tell, .recommend = recommend};
