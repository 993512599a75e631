#include "harness/tune/population.h"

#include <stdlib.h>
#include <string.h>

void population_init(Population *population, const TunerSetup *setup) {
    /* Both the size and the number of generations grow with the budget. Most of a generation should be drawn
       after the update before it. */
    double samples = (double)setup->samples;
    double size = fmax(sqrt(samples * setup->weight_count) / 2, 2.0 * setup->ahead);
    population->size = (size_t)fmax(4, fmin(fmin(size, samples / 4), POPULATION_MAX_SIZE));
    memcpy(population->mean, setup->start, sizeof(Vector));
}

void population_recommend(const void *population, const TunerSetup *setup, double *point) {
    memcpy(point, ((const Population *)population)->mean, setup->weight_count * sizeof *point);
}

/* The sum of four even draws is near enough to normal, and far cheaper than an exact one. */
void population_draw(const TunerSetup *setup, uint64_t number, double *draws) {
    Random random = sample_random(setup, number);
    for (size_t i = 0; i < setup->weight_count; i++) {
        uint64_t bits = random_next(&random);
        int sum = (uint16_t)bits + (uint16_t)(bits >> 16) + (uint16_t)(bits >> 32) + (uint16_t)(bits >> 48);
        draws[i] = (sum - 2 * UINT16_MAX) * (sqrt(3) / UINT16_MAX);
    }
}

void population_ask(const Population *population, const TunerSetup *setup, const double *offset,
                    Trial *trial) {
    for (size_t i = 0; i < setup->weight_count; i++) {
        trial->sample.point[i] = clip(population->mean[i] + offset[i], 1);
        trial->sample.rival[i] = population->mean[i];
    }
    trial->sample.has_rival = setup->objective == TUNER_SELF_PLAY;
}

static int best_first(const void *first, const void *second) {
    const Member *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void share_out(Member *members, size_t size, double (*merit)(double place)) {
    double total = 0;
    for (size_t first = 0, end = 0; first < size; first = end) {
        double tied = 0;
        for (; end < size && members[end].score == members[first].score; end++)
            tied += merit(((double)end + 0.25) / (double)size);
        for (size_t i = first; i < end; i++)
            members[i].share = tied / (double)(end - first);
        total += tied;
    }
    for (size_t i = 0; i < size; i++)
        members[i].share /= total;
}

Generation population_tell(Population *population, const Trial *trial, double score,
                           double (*merit)(double place)) {
    Member *members = population->members;
    members[population->count++] = (Member){.number = trial->number, .score = score};
    if (population->count < population->size)
        return GENERATION_NO_NEWS;
    population->count = 0;
    qsort(members, population->size, sizeof *members, best_first);
    share_out(members, population->size, merit);
    if (trial->sample.has_rival && members[population->size / 20].score == 0)
        return GENERATION_TOO_WIDE;
    return members[0].score > members[population->size - 1].score ? GENERATION_RANKED : GENERATION_NO_NEWS;
}
