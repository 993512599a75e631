/* What every statistic here returns, and the scales that they share. */
#ifndef KUMITE_ESTIMATE_H
#define KUMITE_ESTIMATE_H

#include <math.h>

/* 95% of a normal distribution lies within this many standard deviations of its mean. */
#define NORMAL_95 1.959963984540054

/* Elo points for each unit of log odds: 400 / ln 10. */
constexpr double ELO_PER_LOGIT = 173.71779276130073;

/* A figure with its 95% interval. Any of the three may be infinite; none is ever NaN. */
typedef struct {
    double value, low, high;
} Estimate;

/* Infinite at a score of 0 or 1. */
static inline double elo_of_score(double score) {
    return ELO_PER_LOGIT * (log(score) - log(1 - score));
}

static inline double score_of_elo(double elo) {
    return 1 / (1 + exp(-elo / ELO_PER_LOGIT));
}

/* The share of a standard normal distribution that lies below `z`. */
static inline double normal_below(double z) {
    return erfc(-z * M_SQRT1_2) / 2;
}

#endif
