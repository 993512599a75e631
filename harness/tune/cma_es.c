/* CMA-ES, with the covariance kept as its Cholesky factor, so that no eigenvectors are needed. Every update
   is made in the space of the standard normal draws, where the old covariance is the identity. */
#include <string.h>

#include "harness/tune/population.h"
#include "harness/tune/triangle.h"

typedef struct {
    Population population;
    double step_size;
    Vector step_path, shape_path;
    Column matrices[]; /* the factor, then room to work out its update */
} State;

/* Hansen's learning rates, for a generation with so many effective parents. */
typedef struct {
    double step_path, shape_path, rank_one, rank_many, damping;
} Rates;

static Rates rates_for(double count, double parents) {
    Rates rates = {.step_path = (parents + 2) / (count + parents + 5),
                   .shape_path = (4 + parents / count) / (count + 4 + 2 * parents / count),
                   .rank_one = 2 / ((count + 1.3) * (count + 1.3) + parents)};
    /* Kept below 1/2, so that the new covariance is positive definite whatever was drawn. */
    rates.rank_many = fmin(0.5, 2 * (parents - 2 + 1 / parents) / ((count + 2) * (count + 2) + parents));
    rates.damping = 1 + 2 * fmax(0, sqrt((parents - 1) / (count + 1)) - 1) + rates.step_path;
    return rates;
}

static void start(void *memory, const TunerSetup *setup) {
    State *state = memory;
    population_init(&state->population, setup);
    state->step_size = POPULATION_WIDEST;
    for (size_t i = 0; i < setup->weight_count; i++)
        state->matrices[i][i] = 1;
}

static void ask(void *memory, const TunerSetup *setup, Trial *trial) {
    State *state = memory;
    Vector draws, offset;
    population_draw(setup, trial->number, draws);
    triangle_multiply(state->matrices, draws, setup->weight_count, offset);
    for (size_t i = 0; i < setup->weight_count; i++)
        offset[i] *= state->step_size;
    population_ask(&state->population, setup, offset, trial);
}

static double effective_parents(const Population *population) {
    double squares = 0;
    for (size_t rank = 0; rank < population->size; rank++)
        squares += population->members[rank].share * population->members[rank].share;
    return 1 / squares;
}

/* The parents' mean draw. Their covariance, blended with the old one, is left in `update`. */
static void recombine(const Population *population, const TunerSetup *setup, Rates rates, Column *update,
                      double *mean_draw) {
    size_t count = setup->weight_count;
    memset(update, 0, count * sizeof *update);
    for (size_t i = 0; i < count; i++)
        update[i][i] = (float)(1 - rates.rank_one - rates.rank_many);
    for (size_t rank = 0; rank < population->size && population->members[rank].share > 0; rank++) {
        const Member *member = &population->members[rank];
        Vector draws;
        population_draw(setup, member->number, draws);
        triangle_add_square(update, draws, rates.rank_many * member->share, count);
        for (size_t i = 0; i < count; i++)
            mean_draw[i] += member->share * draws[i];
    }
}

/* Adds a move to a fading sum, which keeps unit variance if the selection is random. Returns its length. */
static double extend_path(double *path, const double *move, size_t count, double rate, double parents) {
    double weight = sqrt(rate * (2 - rate) * parents), squares = 0;
    for (size_t i = 0; i < count; i++) {
        path[i] = (1 - rate) * path[i] + weight * move[i];
        squares += path[i] * path[i];
    }
    return sqrt(squares);
}

static void reshape(State *state, size_t count, Rates rates, Column *update) {
    Vector path;
    memcpy(path, state->shape_path, sizeof path);
    triangle_divide(state->matrices, count, path);
    triangle_add_square(update, path, rates.rank_one, count);
    triangle_factorise(update, count);
    triangle_transform(state->matrices, update, count);
    memcpy(state->matrices, update, count * sizeof *update);
}

/* Also keeps the factor from becoming singular. */
static void limit_deviations(State *state, size_t count) {
    for (size_t row = 0; row < count; row++) {
        double squares = 0;
        for (size_t column = 0; column <= row; column++)
            squares += state->matrices[column][row] * state->matrices[column][row];
        double excess = state->step_size * sqrt(squares) / POPULATION_WIDEST;
        for (size_t column = 0; column <= row && excess > 1; column++)
            state->matrices[column][row] /= (float)excess;
        state->matrices[row][row] = fmaxf(state->matrices[row][row], 1e-6F);
    }
}

static double log_merit(double place) {
    return fmax(0, -log(2 * place));
}

static void adapt(State *state, const TunerSetup *setup) {
    Population *population = &state->population;
    size_t count = setup->weight_count;
    double parents = effective_parents(population), dimension = (double)count;
    Rates rates = rates_for(dimension, parents);
    Vector mean_draw = {}, move;
    Column *update = state->matrices + count;
    recombine(population, setup, rates, update, mean_draw);
    triangle_multiply(state->matrices, mean_draw, count, move);
    for (size_t i = 0; i < count; i++)
        population->mean[i] = clip(population->mean[i] + state->step_size * move[i], 1);

    extend_path(state->shape_path, move, count, rates.shape_path, parents);
    reshape(state, count, rates, update);

    double length = extend_path(state->step_path, mean_draw, count, rates.step_path, parents);
    double random_length = sqrt(dimension) * (1 - 1 / (4 * dimension) + 1 / (21 * dimension * dimension));
    double growth = exp(rates.step_path / rates.damping * (length / random_length - 1));
    state->step_size = fmin(1, state->step_size * growth);
    limit_deviations(state, count);
}

static void tell(void *memory, const TunerSetup *setup, const Trial *trial, double score) {
    State *state = memory;
    Generation generation = population_tell(&state->population, trial, score, log_merit);
    if (generation == GENERATION_RANKED)
        adapt(state, setup);
    else if (generation == GENERATION_TOO_WIDE)
        state->step_size /= 2;
}

const Method cma_es = {.size = sizeof(State),
                       .size_per_weight = 2 * sizeof(Column),
                       .start = start,
                       .ask = ask,
                       .tell = tell,
                       .recommend = population_recommend};
