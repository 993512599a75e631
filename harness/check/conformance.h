/* What every game and evaluator must do, as checks. The tests run them on every built-in game. */
#ifndef KUMITE_CONFORMANCE_H
#define KUMITE_CONFORMANCE_H

#include "harness/run/match.h"

typedef struct {
    const Arena *arena;
    const Agent *agent; /* plays every seat, and brings the evaluators */
    uint64_t seed;
    uint32_t decisions; /* how many to play in each check, over as many games as that takes */
    uint32_t stride;    /* the costly checks look at one decision in this many */
} Subject;

typedef struct {
    const char *name; /* the promise, as a phrase */

    /* If the promise is broken, the message says how, with the seed and the number of the decision. A check
       that passes may leave a remark there instead, and leaves `kind` as it was. */
    bool (*run)(const Subject *subject, Problem *problem);
} ConformanceCheck;

extern const ConformanceCheck conformance_checks[];
extern const size_t conformance_check_count;

#endif
