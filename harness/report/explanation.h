/* Why an agent chose its move. */
#ifndef KUMITE_EXPLANATION_H
#define KUMITE_EXPLANATION_H

#include <jansson.h>

#include "harness/run/match.h"

/* Has the seat's player answer the decision that the match has just asked for, and describes it: `rule`,
   `chosen`, `reason` and `candidates`. With `everything`, those are all the legal moves with all the
   features; otherwise the best few, with the features that the agent uses. */
json_t *explanation_make(Match *match, Decision decision, bool everything, Problem *problem);

void explanation_print(const json_t *explanation);

#endif
