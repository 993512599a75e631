/* A whole sweep: play every point on the same seeds, and test the best one again on unused seeds. */
#ifndef KUMITE_SWEEP_H
#define KUMITE_SWEEP_H

#include "harness/run/run.h"
#include "harness/sweep/design.h"

typedef struct {
    const Entrant *start;
    const Entrant *opponent; /* nullptr to play against the start */
    Design design;           /* laid out */
    uint64_t games;          /* for each point */
    uint64_t check_games;    /* 0 for no check */
} Sweep;

/* The run's details gain `design`, `point_count`, `factors`, `best`, `finding` and `notes`. */
bool sweep_play(Run *run, const Sweep *sweep, Problem *problem);

#endif
