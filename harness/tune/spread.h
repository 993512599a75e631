/* Measures how far each feature tells an agent's moves apart, in a few games against itself. */
#ifndef KUMITE_SPREAD_H
#define KUMITE_SPREAD_H

#include "harness/run/match.h"

typedef struct {
    /* The feature's standard deviation, after its curve, among the moves that the rules leave: the root mean
       square over all decisions. Weight x spread is how far the feature sways the score. */
    double spread;

    /* The weight at which it would vary as much as the agent's whole score does, in the decisions in which it
       varies at all. 0 if it never does. */
    double natural_weight;
} Spread;

/* What measuring took. */
typedef struct {
    uint32_t games;
    uint64_t decisions; /* passes through the pipeline */
} Probed;

/* Fills in one for each of the agent's features. A game may be cut short, so none is a result. */
bool spread_measure(const Arena *arena, const Agent *agent, uint64_t run_seed, Spread *spreads,
                    Probed *probed, Problem *problem);

#endif
