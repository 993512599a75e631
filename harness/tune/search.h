/* The planner that lets a tuner play: its samples become jobs, and their results its scores. */
#ifndef KUMITE_SEARCH_H
#define KUMITE_SEARCH_H

#include "harness/run/run.h"
#include "harness/tune/axes.h"
#include "harness/tune/budget.h"

enum { SEARCH_CHECKPOINTS = 40 };

typedef struct {
    uint64_t games;
    double point[TUNER_MAX_WEIGHTS];
} Checkpoint;

typedef struct {
    const Entrant *start;
    const Entrant *const *opponents; /* none, for self-play and solo games */
    size_t opponent_count;
    const Axes *axes;
    uint32_t method, ahead;
    Budget budget;

    /* Filled in as it goes: the tuner's answer at the start, and after each equal part of the budget. */
    Checkpoint path[SEARCH_CHECKPOINTS + 1];
} Search;

bool search_play(Run *run, Search *search, Problem *problem);

#endif
