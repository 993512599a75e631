#include "harness/tune/tuner.h"

#include <assert.h>

#include "games/base/memory.h"
#include "harness/tune/method.h"

static const struct {
    const char *name;
    const Method *method;
} methods[] = {
    {"gauged-spsa", &gauged_spsa},
    {"spsa", &plain_spsa},
    {"cross-entropy", &cross_entropy},
    {"cma-es", &cma_es},
};

struct Tuner {
    TunerSetup setup;
    uint64_t asked, told;
    Trial trials[]; /* a ring of setup.ahead + 1; the method's state follows it */
};

static const Method *method_of(const TunerSetup *setup) {
    assert(setup->method < COUNT_OF(methods));
    return methods[setup->method].method;
}

static size_t ring_size(const TunerSetup *setup) {
    return (size_t)setup->ahead + 1;
}

static void *state_of(Tuner *tuner) {
    return &tuner->trials[ring_size(&tuner->setup)];
}

Names tuner_methods() {
    return NAMES_OF(methods, COUNT_OF(methods));
}

Tuner *tuner_create(const TunerSetup *setup) {
    assert(setup->weight_count >= 1 && setup->weight_count <= TUNER_MAX_WEIGHTS);
    assert(setup->games_per_sample >= 1 && setup->ahead <= TUNER_MAX_AHEAD);
    const Method *method = method_of(setup);
    size_t state_size = method->size + method->size_per_weight * setup->weight_count;
    Tuner *tuner = memory_zeroed(1, sizeof(Tuner) + ring_size(setup) * sizeof(Trial) + state_size);
    tuner->setup = *setup;
    method->start(state_of(tuner), setup);
    return tuner;
}

void tuner_ask(Tuner *tuner, TunerSample *sample) {
    const TunerSetup *setup = &tuner->setup;
    assert(tuner->asked - tuner->told <= setup->ahead);
    Trial *trial = &tuner->trials[tuner->asked % ring_size(setup)];
    trial->number = trial->sample.seed_number = tuner->asked++;
    trial->sample.has_rival = false;
    const Method *method = method_of(setup);
    method->ask(state_of(tuner), setup, trial);
    trial->sample.turn = trial->sample.seed_number / (method->asks_in_pairs ? 2 : 1);
    *sample = trial->sample;
}

void tuner_tell(Tuner *tuner, double score) {
    const TunerSetup *setup = &tuner->setup;
    assert(tuner->told < tuner->asked);
    assert(setup->objective == TUNER_SOLO ? isfinite(score) : score >= 0 && score <= 1);
    const Trial *trial = &tuner->trials[tuner->told++ % ring_size(setup)];
    method_of(setup)->tell(state_of(tuner), setup, trial, score);
}

void tuner_expect(Tuner *tuner, uint64_t samples) {
    tuner->setup.samples = samples > tuner->asked ? samples : tuner->asked + 1;
}

uint64_t tuner_asked(const Tuner *tuner) {
    return tuner->asked;
}

uint64_t tuner_told(const Tuner *tuner) {
    return tuner->told;
}

void tuner_recommend(const Tuner *tuner, double *point) {
    const TunerSetup *setup = &tuner->setup;
    method_of(setup)->recommend(&tuner->trials[ring_size(setup)], setup, point);
}
