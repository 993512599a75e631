/* A whole tuning: choose the ranges, search, measure the curve, and check the result on unused seeds. */
#ifndef KUMITE_TUNING_H
#define KUMITE_TUNING_H

#include "harness/run/run.h"

enum { TUNING_MAX_OPPONENTS = 64 };

typedef struct {
    const Entrant *start;
    const Entrant *opponents[TUNING_MAX_OPPONENTS];
    size_t opponent_count;
    const char *result_name;
    bool all_features;
    uint32_t method, ahead;
    uint64_t games;       /* for the search and its curve together */
    uint64_t decisions;   /* a second limit, on measuring the features and the search together; 0 for none */
    uint64_t check_games; /* 0 for no check */
} Tuning;

/* Returns the agent to keep: the tuned one, or the start if that did better in the check. The run's details
   gain `axes`, `weights`, `verdict` ("gain", "unclear", "worse" or "unchecked"), `finding` and `notes`. */
const Entrant *tuning_play(Run *run, const Tuning *tuning, Problem *problem);

#endif
