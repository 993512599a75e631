/* Gauged SPSA, the default method: which samples to play. gauge.c and climb.c learn from them. */
#include <string.h>

#include "harness/tune/gauge.h"

static constexpr double OPPONENT_MEMORY = 200; /* duels */
static constexpr double LEAST_OPPONENT_SHARE = 0.2;

typedef struct {
    Climb climb;
    Duels duels;
    Gauges gauges;
    double opponent_duels, opponent_score; /* the recent mean score against the fixed opponent */
} State;

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    climb_init(&state->climb, setup);
}

/* Lost games teach nothing, so self-play stands in while the opponent wins too many. It may lead elsewhere
   than beating this opponent, so in the second half of the run it does that only if hardly any game is
   won. */
static double opponent_share(const State *state, const TunerSetup *setup, uint64_t number) {
    double enough_score = 0.01 + 0.3 * fmax(0, 1 - 2 * (double)number / (double)setup->samples);
    return fmax(LEAST_OPPONENT_SHARE, state->opponent_score / enough_score);
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    State *state = memory;
    if (duels_ask_owed(&state->duels, trial))
        return;
    Random random = sample_random(setup, ~trial->number);
    if (!gauges_ask(&state->gauges, setup, trial))
        trial->role = random_unit(&random) < PROBE_FAR_SHARE ? PROBE_FAR : PROBE_NEAR;
    trial->sample.has_rival = true;
    climb_perturb(&state->climb, setup, trial);
    bool meets_opponent = setup->objective == TUNER_OPPONENT && !probe_is_gauge(trial->role) &&
                          random_unit(&random) < opponent_share(state, setup, trial->number);
    if (meets_opponent || setup->objective == TUNER_SOLO)
        duels_split(&state->duels, trial);
}

static void tell(void *memory, const TunerSetup *setup, const Trial *trial, double score) {
    State *state = memory;
    DuelResult result;
    if (!duels_tell(&state->duels, trial, score, &result))
        return;
    if (setup->objective == TUNER_OPPONENT && !trial->sample.has_rival) {
        state->opponent_duels = fmin(OPPONENT_MEMORY, state->opponent_duels + 1);
        state->opponent_score +=
            ((result.score + result.rival_score) / 2 - state->opponent_score) / state->opponent_duels;
    }
    if (probe_is_gauge(trial->role))
        gauges_tell(&state->gauges, setup, trial, result, &state->climb);
    else
        climb_learn(&state->climb, setup, trial, duels_lead(&state->duels, setup, result));
}

static void recommend(const void *memory, const TunerSetup *setup, double *point) {
    const State *state = memory;
    memcpy(point, state->climb.average, setup->weight_count * sizeof *point);
}

const Method gauged_spsa = {
    .size = sizeof(State), .start = start, .ask = ask, .tell = tell, .recommend = recommend};
