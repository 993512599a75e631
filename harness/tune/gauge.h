/* Gauges are the few games that size the perturbations of gauged SPSA, so that the user sets no step size. */
#ifndef KUMITE_GAUGE_H
#define KUMITE_GAUGE_H

#include "harness/tune/climb.h"
#include "harness/tune/duel.h"

/* Start from all zeros. */
typedef struct {
    uint64_t asked;
    double inner_games;
    double log_size;    /* all that the inner gauges have resized the spreads by */
    double inner_score; /* the latest */
    struct {
        double sum, noise;
    } levelling; /* how much better the recent outer gauges scored than the inner ones */
} Gauges;

/* If a gauge is due, gives `trial` its role and note. */
bool gauges_ask(Gauges *gauges, const TunerSetup *setup, Trial *trial);

void gauges_tell(Gauges *gauges, const TunerSetup *setup, const Trial *trial, DuelResult result,
                 Climb *climb);

#endif
