/* A whole calibration: weaken an agent until it makes each target score, and confirm that on unused seeds. */
#ifndef KUMITE_CALIBRATION_H
#define KUMITE_CALIBRATION_H

#include "harness/run/run.h"
#include "harness/stats/estimate.h"
#include "harness/sweep/factor.h"

enum { CALIBRATION_MAX_LEVELS = 32 };

typedef struct {
    double target;
    char *name;

    /* What came of it. If it is not reached, these are of the nearest agent that was checked. */
    bool is_reached;
    const Entrant *entrant;
    double value; /* of the factor */
    Estimate score;
} Level;

typedef struct {
    const Entrant *start, *reference;
    Factor factor; /* with two levels: the strongest value, and the weakest */
    double tolerance;
    Level levels[CALIBRATION_MAX_LEVELS];
    size_t level_count;

    /* The scores at the two ends of the factor. They are measured only if a level is not reached. */
    Estimate strongest, weakest;
} Calibration;

bool calibration_play(Run *run, Calibration *calibration, Problem *problem);

#endif
