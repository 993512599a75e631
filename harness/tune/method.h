/* What a tuning method implements. tuner.c keeps the samples that are being played, and hands each one back
   with its score, in the order in which they were asked. */
#ifndef KUMITE_METHOD_H
#define KUMITE_METHOD_H

#include <math.h>

#include "games/base/bounds.h"
#include "games/random.h"
#include "harness/tune/tuner.h"

/* A number for each weight. */
typedef double Vector[TUNER_MAX_WEIGHTS];

/* A sample while it is being played. */
typedef struct {
    uint64_t number;
    uint32_t role;      /* the method's own reminder of why it asked */
    double note;        /* and of anything else that it will need */
    TunerSample sample; /* `ask` gets it with its own seed number, and no rival */
} Trial;

/* `state` is zeroed before start(). */
typedef struct {
    size_t size, size_per_weight; /* of the state: the second is for a flexible array */
    bool asks_in_pairs;           /* against an opponent, its seed numbers are all even */
    void (*start)(void *state, const TunerSetup *setup);
    void (*ask)(void *state, const TunerSetup *setup, Trial *trial);
    void (*tell)(void *state, const TunerSetup *setup, const Trial *trial, double score);
    void (*recommend)(const void *state, const TunerSetup *setup, double *point);
} Method;

extern const Method gauged_spsa, plain_spsa, cross_entropy, cma_es;

/* Each sample has a stream of its own, so that `tell` can repeat the draws of `ask` and need not store
   them. */
static inline Random sample_random(const TunerSetup *setup, uint64_t number) {
    return random_stream(setup->seed, number);
}

/* `value`, or the nearer of -limit and limit. */
static inline double clip(double value, double limit) {
    return most(least(value, limit), -limit);
}

#endif
