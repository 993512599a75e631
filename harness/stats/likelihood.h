/* The Bradley-Terry likelihood of one connected group of agents, in log odds. ratings.c is its only user. */
#ifndef KUMITE_LIKELIHOOD_H
#define KUMITE_LIKELIHOOD_H

#include "harness/stats/ratings.h"

typedef struct {
    double at[RATINGS_MAX_AGENTS];
} Strengths;

typedef struct {
    size_t a, b;
    double points_a, points_b;
    double dispersion; /* games for each effective game */
} Link;

typedef struct {
    size_t agent_count, link_count;
    Link links[RATINGS_MAX_AGENTS * (RATINGS_MAX_AGENTS - 1) / 2];
} Likelihood;

/* The likeliest strengths. Where the truly likeliest gap is infinite, it is merely very wide. */
Strengths likelihood_maximise(const Likelihood *likelihood);

double strengths_dot(const Strengths *a, const Strengths *b, size_t count);

/* How far each further point that an agent took would move the strengths' sum, weighted by `contrast`. */
Strengths likelihood_influence(const Likelihood *likelihood, const Strengths *best,
                               const Strengths *contrast);

/* One end of the 95% profile likelihood interval of the strengths' sum, weighted by `contrast`: the upper end
   if `direction` is 1, the lower if it is -1. The games must bound that end. `inflation` multiplies the
   variance. */
double likelihood_bound(const Likelihood *likelihood, const Strengths *best, const Strengths *contrast,
                        double inflation, double direction);

#endif
