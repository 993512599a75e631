/* The noisy cross-entropy method: fit a normal distribution, weight by weight, to each generation's best
   tenth, and add a little variance so that it does not close too soon. */
#include "harness/tune/population.h"

static constexpr double ELITE = 0.1;

/* A share of the variance, which falls to 0 as the budget is spent. */
static constexpr double FIRST_NOISE = 0.1;

typedef struct {
    Population population;
    Vector deviation;
} State;

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    population_init(&state->population, setup);
    for (size_t i = 0; i < setup->weight_count; i++)
        state->deviation[i] = POPULATION_WIDEST;
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    const State *state = memory;
    Vector offset;
    population_draw(setup, trial->number, offset);
    for (size_t i = 0; i < setup->weight_count; i++)
        offset[i] *= state->deviation[i];
    population_ask(&state->population, setup, offset, trial);
}

static double is_elite(double place) {
    return place < ELITE;
}

static void refit(State *state, const TunerSetup *setup, double noise) {
    Population *population = &state->population;
    Vector draws, mean = {}, square = {};
    for (size_t rank = 0; rank < population->size && population->members[rank].share > 0; rank++) {
        const Member *member = &population->members[rank];
        population_draw(setup, member->number, draws);
        for (size_t i = 0; i < setup->weight_count; i++) {
            mean[i] += member->share * draws[i];
            square[i] += member->share * draws[i] * draws[i];
        }
    }
    for (size_t i = 0; i < setup->weight_count; i++) {
        double deviation = state->deviation[i], narrowing = fmax(0, square[i] - mean[i] * mean[i]);
        population->mean[i] = clip(population->mean[i] + deviation * mean[i], 1);
        state->deviation[i] = fmin(POPULATION_WIDEST, sqrt(deviation * deviation * (narrowing + noise)));
    }
}

static void tell(void *memory, const TunerSetup *setup, const Trial *trial, double score) {
    State *state = memory;
    Generation generation = population_tell(&state->population, trial, score, is_elite);
    if (generation == GENERATION_RANKED)
        refit(state, setup, FIRST_NOISE * fmax(0, 1 - (double)trial->number / (double)setup->samples));
    for (size_t i = 0; generation == GENERATION_TOO_WIDE && i < setup->weight_count; i++)
        state->deviation[i] /= 2;
}

const Method cross_entropy = {
    .size = sizeof(State), .start = start, .ask = ask, .tell = tell, .recommend = population_recommend};
