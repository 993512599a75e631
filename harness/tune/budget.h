/* How much a search may play: so many samples and, if the user asks, so many decisions. The second suits a
   game that lasts longer as the agent gets better. */
#ifndef KUMITE_BUDGET_H
#define KUMITE_BUDGET_H

#include "harness/run/job.h"
#include "harness/tune/spread.h"

/* Decisions are passes through the pipeline, by all seats, as the database counts them. */
typedef struct {
    uint64_t samples;
    uint64_t decisions; /* 0 for no limit */
    uint64_t cut;       /* a solo game is cut short after this many; 0 in any other case */

    uint64_t samples_played, samples_cut, spent;
    double recent_cost; /* of a sample */
} Budget;

/* Adds the limit in decisions. What measuring the features took counts towards it. False if that leaves too
   little for a search that has `ahead` samples in play. */
bool budget_limit(Budget *budget, uint64_t decisions, Probed probed, const Shape *shape, uint32_t ahead,
                  Problem *problem);

/* Whether another sample can be started, after `started` of them. Room is kept for those still in play: all
   that they can take in a solo game, and what recent ones took in any other. */
bool budget_allows(const Budget *budget, uint64_t started);

void budget_charge(Budget *budget, const JobResult *result);

/* How many samples the whole search will have, if those to come cost what the recent ones did. */
uint64_t budget_forecast(const Budget *budget);

/* The share of it that has been used, in `parts`, rounded down. */
uint64_t budget_parts_used(const Budget *budget, uint64_t parts);

#endif
