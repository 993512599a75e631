/* The planner for contests that are known in advance: each plays the same seeds. */
#ifndef KUMITE_SERIES_H
#define KUMITE_SERIES_H

#include "harness/run/run.h"
#include "harness/stats/tally.h"

typedef struct {
    const char *activity; /* for the progress bar */
    Purpose purpose;
    uint64_t games;        /* for each contest, rounded up to whole seeds */
    uint64_t first_sample; /* the seeds before this one are left out, as already used */
    Tally *total;          /* optional: gains every result of a game of several seats */

    /* If set, a contest ends as soon as the sequential test between these bounds has a verdict. */
    bool sequential;
    double elo0, elo1;
} Series;

/* Plays the run's contests from number `first` on. They advance together, seed by seed, so an interrupted
   series has something to say of each; only an external game under different options plays them one by one.
   In a solo game, an agent plays a seed once, however many contests of one role it is in. */
bool series_play(Run *run, int64_t first, const Series *series, Problem *problem);

#endif
