/* What cross-entropy and CMA-ES share: generations of normally distributed candidates, ranked by score. Each
   candidate plays one sample, since many rough scores tell more than a few exact ones. Candidates asked just
   before an update count, by their draws, towards the next. */
#ifndef KUMITE_POPULATION_H
#define KUMITE_POPULATION_H

#include "harness/tune/method.h"

enum { POPULATION_MAX_SIZE = 2048 };

/* Each weight's standard deviation starts here, and never grows past it: wider ones pile up at the bounds. */
constexpr double POPULATION_WIDEST = 0.3;

typedef struct {
    uint64_t number; /* its sample's */
    double score;
    double share; /* of the next generation's parentage; a generation's shares add up to 1 */
} Member;

typedef struct {
    Vector mean;
    size_t size, count;
    Member members[POPULATION_MAX_SIZE];
} Population;

typedef enum {
    GENERATION_NO_NEWS,  /* it is unfinished, or its members all tie */
    GENERATION_TOO_WIDE, /* nearly all of them lost to the mean, so their ranks say little */
    GENERATION_RANKED,
} Generation;

void population_init(Population *population, const TunerSetup *setup);

/* Serves as a method's own `recommend`, if the population comes first in its state. */
void population_recommend(const void *population, const TunerSetup *setup, double *point);

/* The standard normal draws of one sample. */
void population_draw(const TunerSetup *setup, uint64_t number, double *draws);

/* Proposes the mean plus `offset`. In self-play, its rival is the mean. */
void population_ask(const Population *population, const TunerSetup *setup, const double *offset,
                    Trial *trial);

/* When a generation is ranked, its members have shares in proportion to `merit` of their place (0 is the top,
   1 the bottom), and those that tie have equal shares. */
Generation population_tell(Population *population, const Trial *trial, double score,
                           double (*merit)(double place));

#endif
