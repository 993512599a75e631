/* Random streams (SplitMix64). A stream is one integer, so it can live in a game's state. */
#ifndef KUMITE_RANDOM_H
#define KUMITE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t position;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->position += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* A new seed that is unrelated to `seed`, and to the one derived with any other label. */
static inline uint64_t random_derive(uint64_t seed, uint64_t label) {
    Random random = {seed};
    random.position = random_next(&random) ^ label;
    return random_next(&random);
}

/* A separate stream for each purpose, so that drawing more from one never shifts another. */
static inline Random random_stream(uint64_t seed, uint64_t purpose) {
    Random random = {random_derive(seed, purpose)};
    return random;
}

/* From 0 to bound - 1. */
static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) / (double)(UINT64_C(1) << 53);
}

#endif
