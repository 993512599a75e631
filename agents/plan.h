/* An agent and a set of weights, laid out for the pipeline: which columns to ask for, and what to add up. */
#ifndef KUMITE_PLAN_H
#define KUMITE_PLAN_H

#include "agents/agent.h"

typedef struct {
    uint32_t feature;
    float weight;
    bool gain;
    uint16_t topics;    /* outside which it adds nothing; 0 if there is no such limit, as with a curve */
    const Curve *curve; /* nullptr if it has none */
} Addend;

typedef struct {
    const Agent *agent;
    bool uses[AGENT_MAX_FEATURES];
    uint8_t scopes[AGENT_MAX_FEATURES];  /* as in each Feature, but without three pointers to follow */
    uint16_t topics[AGENT_MAX_FEATURES]; /* likewise */
    uint32_t evaluators[SCOPE_COUNT]; /* a bit for each evaluator that has a feature of this scope in use */

    /* Those of a scope run from first_addend[scope] to first_addend[scope + 1], in feature order. */
    Addend addends[AGENT_MAX_FEATURES];
    uint32_t first_addend[SCOPE_COUNT + 1];
} Plan;

/* `weights` has one for each of the agent's features; nullptr takes the agent's own. A feature that has a
   zero weight and is in no rule is never computed, unless `every_feature` is set. */
void plan_init(Plan *plan, const Agent *agent, const float *weights, bool every_feature);

static inline Scope plan_scope(const Plan *plan, uint32_t feature) {
    return (Scope)plan->scopes[feature];
}

#endif
