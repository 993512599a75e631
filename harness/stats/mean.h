/* The mean of unbounded, skewed figures, such as the scores of a solo game. To compare two agents that played
   the same seeds, add the difference between their scores on each seed. */
#ifndef KUMITE_MEAN_H
#define KUMITE_MEAN_H

#include <stdint.h>

#include "harness/stats/estimate.h"

/* Start from (Mean){0}. */
typedef struct {
    int64_t count;
    double value;
    double squares, cubes; /* sums of powers of the distances from `value` */
} Mean;

void mean_add(Mean *mean, double figure);

/* With fewer than two figures, both ends are infinite. */
Estimate mean_estimate(const Mean *mean);

/* How sure it is, from 0 to 1, that the true mean is above 0. Of differences, that is the likelihood of
   superiority. */
double mean_superiority(const Mean *mean);

#endif
