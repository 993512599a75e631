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

/* The same for differences between two agents, where a few that happen to be equal do not make a
   sure lead. */
Estimate mean_lead(const Mean *differences);

/* How sure it is, from 0 to 1, that the true lead is above 0. It passes 97.5% just as the interval of
   mean_lead() leaves 0. */
double mean_superiority(const Mean *differences);

#endif
