/* Gauged SPSA, the default method. docs/tuners.md describes its steps. */
#include <string.h>

#include "harness/tune/method.h"

enum { GAUGE, NEAR, FAR };

static const double MAX_SPREAD = 0.3;
static const double SHORT = 0.525, LONG = 1.05;
static const double RADIUS[] = {[NEAR] = 0.9, [FAR] = 1.3};
static const double CONTRAST[] = {[NEAR] = -1.73, [FAR] = 4.79};

typedef double Vector[TUNER_MAX_WEIGHTS];

typedef struct {
    double duels, contrast_noise;
    Vector gradient, curvature, contrast;
} Batch;

typedef struct {
    Vector centre, spread, average;
    double shrink, time, average_weight;
    double gauges_asked, gauges_told;
    Batch batch;
    double bias_sum, bias_noise, bias_weight;
    Vector disagreement;
    double disagreement_noise;
    /* Without self-play, a duel is two samples on one seed. */
    Trial first;
    double first_score, mean_square;
} State;

typedef struct {
    double forward, backward;
} Reach;

static Reach draw_reach(Random *random) {
    uint64_t bits = random_next(random);
    double sign = bits & 1 ? 1 : -1;
    return (Reach){sign * (bits & 14 ? LONG : SHORT), sign * (bits & 112 ? LONG : SHORT)};
}

static size_t size(const TunerSetup *setup) {
    (void)setup;
    return sizeof(State);
}

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    state->shrink = 1;
    for (size_t i = 0; i < setup->weight_count; i++) {
        state->centre[i] = state->average[i] = setup->start[i];
        state->spread[i] = MAX_SPREAD;
    }
}

static void propose(State *state, const TunerSetup *setup, Trial *trial) {
    TunerSample *sample = &trial->sample;
    if (state->gauges_asked < 1.3 * sqrt((double)trial->number + 1)) {
        state->gauges_asked++;
        trial->role = GAUGE;
    } else {
        trial->role = random_derive(setup->seed, ~trial->number) % 5 ? NEAR : FAR;
    }
    for (size_t i = 0; i < setup->weight_count; i++) {
        Reach reach = draw_reach(&trial->random);
        double step = RADIUS[trial->role] * state->shrink * state->spread[i];
        if (trial->role == GAUGE) {
            reach = (Reach){copysign(1, reach.forward), 0};
            step = state->spread[i];
        }
        sample->point[i] = clip(state->centre[i] + reach.forward * step, 1);
        sample->rival[i] = clip(state->centre[i] - reach.backward * step, 1);
    }
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    State *state = memory;
    trial->sample.has_rival = setup->objective != TUNER_SOLO;
    if (trial->sample.has_rival || trial->number % 2 == 0) {
        propose(state, setup, trial);
        if (!trial->sample.has_rival)
            state->first = *trial;
    } else {
        trial->role = state->first.role;
        trial->sample.seed_number--;
        memcpy(trial->sample.point, state->first.sample.rival, sizeof(Vector));
    }
}

static void gauge(State *state, size_t count, double score) {
    double factor = exp(clip((score / 0.08 - 1) / (state->gauges_told++ + 8), 0.3));
    for (size_t i = 0; i < count; i++)
        state->spread[i] = fmin(MAX_SPREAD, state->spread[i] * factor);
}

static void gather(Batch *batch, size_t count, Trial *trial, double lead) {
    double radius = RADIUS[trial->role], contrast = lead * CONTRAST[trial->role];
    batch->duels++;
    batch->contrast_noise += 0.984 * contrast * contrast;
    for (size_t i = 0; i < count; i++) {
        Reach reach = draw_reach(&trial->random);
        double apart = (reach.forward + reach.backward) / 2,
               uneven = apart * (reach.forward - reach.backward);
        batch->gradient[i] += lead * radius * apart;
        batch->curvature[i] -= lead * radius * radius * uneven / 0.041;
        batch->contrast[i] += contrast * apart;
    }
}

static void cancel_bias(State *state, const TunerSetup *setup, double progress) {
    size_t count = setup->weight_count;
    Batch *batch = &state->batch;
    Vector outward;
    double length = 1e-12, along = 0, log_size = 0, memory = exp(-progress / 3);
    for (size_t i = 0; i < count; i++) {
        outward[i] = (state->centre[i] - setup->zero[i]) / state->spread[i];
        length += outward[i] * outward[i];
        along += outward[i] * batch->contrast[i];
        log_size += log(state->shrink * state->spread[i] / MAX_SPREAD);
    }
    length = sqrt(length);
    double cube = exp(3 * log_size / (double)count);
    state->bias_sum = memory * state->bias_sum + cube * along / length;
    state->bias_noise = memory * memory * state->bias_noise + cube * cube * batch->contrast_noise;
    state->bias_weight = memory * state->bias_weight + cube * cube * batch->duels;
    double trust = fmax(0, 1 - 2 * state->bias_noise / (state->bias_sum * state->bias_sum + 1e-300));
    double bias = 0.8 * trust * batch->duels * cube * state->bias_sum / state->bias_weight;
    for (size_t i = 0; i < count; i++)
        batch->gradient[i] -= bias * outward[i] / length;
}

static void step(State *state, size_t count, double age) {
    double rate = 0.0065 * pow((double)count / 16, 0.25) * pow(age / 2000, -0.7);
    for (size_t i = 0; i < count; i++)
        state->centre[i] = clip(state->centre[i] + rate * state->spread[i] * state->batch.gradient[i], 1);
}

static void even_out_costs(State *state, size_t count) {
    double mean = 0, rate = 0.5 * sqrt((double)count) / (state->time + 40 * (double)count);
    for (size_t i = 0; i < count; i++)
        mean += state->batch.curvature[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        state->spread[i] =
            fmin(MAX_SPREAD, state->spread[i] * exp(clip(rate * (mean - state->batch.curvature[i]), 0.2)));
}

static void shrink_while_radii_disagree(State *state, size_t count, double progress) {
    double memory = exp(-progress / 1.5), squares = 0;
    state->disagreement_noise = memory * memory * state->disagreement_noise + state->batch.contrast_noise;
    for (size_t i = 0; i < count; i++) {
        state->disagreement[i] = memory * state->disagreement[i] + state->batch.contrast[i];
        squares += state->disagreement[i] * state->disagreement[i];
    }
    double excess = (squares / (state->disagreement_noise + 1e-9) - (double)count) / sqrt(2 * (double)count);
    state->shrink = fmax(0.1, fmin(1, state->shrink * exp(0.2 * progress * (1 - fmin(15, excess)))));
}

static void average(State *state, size_t count) {
    double weight = state->batch.duels * pow(state->time, 1.5);
    state->average_weight += weight;
    for (size_t i = 0; i < count; i++)
        state->average[i] += weight / state->average_weight * (state->centre[i] - state->average[i]);
}

static void learn(State *state, const TunerSetup *setup) {
    size_t count = setup->weight_count;
    state->time += state->batch.duels;
    double age = state->time + 25 * (double)count, progress = state->batch.duels / age;
    cancel_bias(state, setup, progress);
    step(state, count, age);
    even_out_costs(state, count);
    shrink_while_radii_disagree(state, count, progress);
    average(state, count);
    state->batch = (Batch){0};
}

static void tell(void *memory, const TunerSetup *setup, Trial *trial, double score) {
    State *state = memory;
    if (!trial->sample.has_rival) {
        if (trial->number % 2 == 0) {
            state->first_score = score;
            return;
        }
        trial->random = random_stream(setup->seed, trial->number - 1);
        score = 0.5 + 0.5 * (state->first_score > score) - 0.5 * (state->first_score < score);
    }
    if (trial->role == GAUGE)
        gauge(state, setup->weight_count, score);
    else
        gather(&state->batch, setup->weight_count, trial, 4 * score - 2);
    if (state->batch.duels >= fmax(8, sqrt(state->time) / 2))
        learn(state, setup);
}

static void recommend(const void *memory, const TunerSetup *setup, double *point) {
    const State *state = memory;
    memcpy(point, state->average, setup->weight_count * sizeof *point);
}

const Method gauged_spsa = {.size = size, .start = start, .ask = ask, .tell = tell, .recommend = recommend};
