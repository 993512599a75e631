/* Why an agent chose its move. */
#ifndef KUMITE_EXPLANATION_H
#define KUMITE_EXPLANATION_H

#include <jansson.h>

#include "harness/run/match.h"

typedef struct {
    uint32_t candidates; /* how many of the best that the rules left, with the features that the agent uses */
    bool everything;     /* in their place, every legal move with every feature */
    const char *map;     /* optional: "score", or a feature, to lay over the cells */
    bool brief;          /* of the features, only those that add to the chosen move's score: enough for
                            explanation_brief() */
} Inquiry;

/* Has the seat's player answer the decision that the match has just asked for, and describes it.
   docs/watching.md lists the keys. The chosen move is the first of `candidates`, and its cell of `map`. */
json_t *explanation_make(Match *match, Decision decision, Inquiry inquiry, Problem *problem);

bool explanation_can_map(const Agent *agent, const char *name);

#endif
