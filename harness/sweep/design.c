#include "harness/sweep/design.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/random.h"

/* Apart from the streams of the purposes of jobs. */
enum { SAMPLES_STREAM = 1 << 20 };

static double *levels_of(const Design *design, size_t point) {
    return design->levels + point * design->factor_count;
}

double design_grid_size(const Design *design) {
    double size = 1;
    for (size_t i = 0; i < design->factor_count; i++)
        size *= design->factors[i].count;
    return size;
}

/* Moves to the next point of the grid, as an odometer does. */
static void advance(const Design *design, double *levels) {
    for (size_t i = design->factor_count; i-- > 0;) {
        if (++levels[i] < design->factors[i].count)
            return;
        levels[i] = 0;
    }
}

static void lay_out_grid(Design *design) {
    for (size_t point = 1; point < design->point_count; point++) {
        memcpy(levels_of(design, point), levels_of(design, point - 1), design->factor_count * sizeof(double));
        advance(design, levels_of(design, point));
    }
}

static void lay_out_ablation(Design *design) {
    for (size_t point = 0; point < design->point_count; point++)
        for (size_t i = 0; i < design->factor_count; i++)
            levels_of(design, point)[i] = i == point ? 0 : NAN;
}

static uint64_t next_prime(uint64_t number) {
    number++;
    for (uint64_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return next_prime(number);
    return number;
}

typedef struct {
    uint64_t base, seed;
} Scramble;

/* The order of two points along one axis of Halton's sequence under Owen's scrambling: their lowest differing
   digit decides, through a shuffle that depends on the digits below it. */
static int by_scrambled_digits(const void *a, const void *b, void *context) {
    const Scramble *scramble = context;
    uint64_t first = *(const size_t *)a, second = *(const size_t *)b, place = scramble->base;
    while (first != second && first % place == second % place)
        place *= scramble->base;
    first = random_derive(scramble->seed, place + first % place);
    second = random_derive(scramble->seed, place + second % place);
    return (first > second) - (first < second);
}

/* A point that fell on an earlier one moves on to the next that is free. */
static void separate_points(Design *design) {
    json_t *taken = json_object();
    size_t size = design->factor_count * sizeof(double);
    for (size_t point = 0; point < design->point_count; point++) {
        double *levels = levels_of(design, point);
        while (json_object_getn(taken, (const char *)levels, size))
            advance(design, levels);
        json_object_setn_new_nocheck(taken, (const char *)levels, size, json_true());
    }
    json_decref(taken);
}

/* A Latin hypercube: each factor's range is cut into as many slices as there are points, and each slice gets
   one. Dealing the slices in Halton's order, not at random, also spreads the points over pairs of factors. */
static void lay_out_samples(Design *design, uint64_t seed) {
    size_t count = design->point_count, *order = memory_zeroed(count, sizeof *order);
    for (size_t point = 0; point < count; point++)
        order[point] = point;
    Random random = random_stream(seed, SAMPLES_STREAM);
    Scramble scramble = {.base = 1};
    for (size_t i = 0; i < design->factor_count; i++) {
        scramble = (Scramble){.base = next_prime(scramble.base), .seed = random_next(&random)};
        qsort_r(order, count, sizeof *order, by_scrambled_digits, &scramble);
        for (size_t slice = 0; slice < count; slice++)
            levels_of(design, order[slice])[i] =
                floor(((double)slice + 0.5) / (double)count * design->factors[i].count);
    }
    free(order);
    separate_points(design);
}

void design_lay_out(Design *design, size_t point_count, uint64_t seed) {
    design->point_count = point_count;
    design->levels = memory_zeroed(point_count * design->factor_count, sizeof(double));
    if (design->kind == DESIGN_GRID)
        lay_out_grid(design);
    else if (design->kind == DESIGN_SAMPLES)
        lay_out_samples(design, seed);
    else
        lay_out_ablation(design);
}

double design_value(const Design *design, size_t point, size_t factor) {
    double index = levels_of(design, point)[factor];
    return isnan(index) ? NAN : factor_level(&design->factors[factor], index);
}

json_t *design_describe_point(const Design *design, size_t point) {
    json_t *values = json_object();
    for (size_t i = 0; i < design->factor_count; i++) {
        double value = design_value(design, point, i);
        if (!isnan(value))
            json_object_set_new(values, design->factors[i].name,
                                factor_describe_value(&design->factors[i], value));
    }
    return values;
}

void design_destroy(Design *design) {
    while (design->factor_count)
        factor_destroy(&design->factors[--design->factor_count]);
    free(design->levels);
}
