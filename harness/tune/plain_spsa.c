/* SPSA on the schedule that fishtest uses: sizes fall as set powers of time, to reach c_end and r_end with
   the last sample, and the answer is the last point. */
#include <string.h>

#include "harness/tune/duel.h"

static constexpr double DEFAULT_C_END = 0.1; /* a twentieth of the range */
static constexpr double DEFAULT_R_END = 0.002;
static constexpr double ALPHA = 0.602;
static constexpr double GAMMA = 0.101;
static constexpr double STABILITY = 0.1;

typedef struct {
    Vector centre;
    Duels duels;
} State;

static double progress(const TunerSetup *setup, const Trial *trial) {
    return (double)(trial->sample.seed_number + 1) / (double)setup->samples;
}

static double last_perturbation(const TunerSetup *setup) {
    return setup->c_end > 0 ? setup->c_end : DEFAULT_C_END;
}

static double perturbation(const TunerSetup *setup, const Trial *trial) {
    return last_perturbation(setup) * pow(progress(setup, trial), -GAMMA);
}

static double gain(const TunerSetup *setup, const Trial *trial) {
    double c_end = last_perturbation(setup), r_end = setup->r_end > 0 ? setup->r_end : DEFAULT_R_END;
    return r_end * c_end * c_end * pow((STABILITY + 1) / (STABILITY + progress(setup, trial)), ALPHA);
}

static double draw_sign(Random *random) {
    return (double)(random_next(random) & 2) - 1;
}

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    memcpy(state->centre, setup->start, sizeof(Vector));
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    State *state = memory;
    if (duels_ask_owed(&state->duels, trial))
        return;
    Random random = sample_random(setup, trial->number);
    double reach = perturbation(setup, trial);
    for (size_t i = 0; i < setup->weight_count; i++) {
        double offset = reach * draw_sign(&random);
        trial->sample.point[i] = clip(state->centre[i] + offset, 1);
        trial->sample.rival[i] = clip(state->centre[i] - offset, 1);
    }
    trial->sample.has_rival = true;
    if (setup->objective != TUNER_SELF_PLAY)
        duels_split(&state->duels, trial);
}

static void tell(void *memory, const TunerSetup *setup, const Trial *trial, double score) {
    State *state = memory;
    DuelResult result;
    if (!duels_tell(&state->duels, trial, score, &result))
        return;
    Random random = sample_random(setup, trial->sample.seed_number);
    double wins_less_losses = duels_lead(&state->duels, setup, result) / 2;
    double step = gain(setup, trial) / perturbation(setup, trial) * wins_less_losses;
    for (size_t i = 0; i < setup->weight_count; i++)
        state->centre[i] = clip(state->centre[i] + step * draw_sign(&random), 1);
}

static void recommend(const void *memory, const TunerSetup *setup, double *point) {
    const State *state = memory;
    memcpy(point, state->centre, setup->weight_count * sizeof *point);
}

const Method plain_spsa = {.size = sizeof(State),
                           .asks_in_pairs = true,
                           .start = start,
                           .ask = ask,
                           .tell = tell,
                           .recommend = recommend};
