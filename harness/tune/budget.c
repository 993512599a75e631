#include "harness/tune/budget.h"

#include <inttypes.h>
#include <math.h>

/* The samples in play can together take one part in this many of the budget. */
enum { PARTS_IN_PLAY = 8 };

static constexpr double COST_MEMORY = 64; /* samples */

bool budget_limit(Budget *budget, uint64_t decisions, Probed probed, const Shape *shape, uint32_t ahead,
                  Problem *problem) {
    budget->decisions = decisions;
    budget->spent = probed.decisions;
    budget->recent_cost = fmax(1, (double)probed.decisions / probed.games * job_matches(shape));
    if (shape->seats == 1)
        budget->cut = 1 + decisions / PARTS_IN_PLAY / ahead;
    return (decisions >= 2 * probed.decisions && budget_allows(budget, 0)) ||
           problem_input(problem,
                         "--decisions: %" PRIu64 " are too few; measuring the features took %" PRIu64
                         ", and may take half at most",
                         decisions, probed.decisions);
}

bool budget_allows(const Budget *budget, uint64_t started) {
    double in_play = (double)(started + 1 - budget->samples_played);
    double reserved = in_play * (budget->cut ? (double)budget->cut : budget->recent_cost);
    return started < budget->samples &&
           (!budget->decisions || (double)budget->spent + reserved <= (double)budget->decisions);
}

void budget_charge(Budget *budget, const JobResult *result) {
    uint64_t cost = 0;
    for (uint32_t match = 0; match < result->count; match++)
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
            cost += result->matches[match].decisions[seat];
    budget->samples_played++;
    budget->samples_cut += budget->cut && cost >= budget->cut;
    budget->spent += cost;
    budget->recent_cost += (fmax(1, (double)cost) - budget->recent_cost) / COST_MEMORY;
}

uint64_t budget_forecast(const Budget *budget) {
    if (!budget->decisions)
        return budget->samples;
    double to_come = fmax(1, ((double)budget->decisions - (double)budget->spent) / budget->recent_cost);
    return (uint64_t)fmin((double)budget->samples, (double)budget->samples_played + to_come);
}

uint64_t budget_parts_used(const Budget *budget, uint64_t parts) {
    uint64_t by_samples = budget->samples_played * parts / budget->samples;
    uint64_t by_decisions = budget->decisions ? budget->spent * parts / budget->decisions : 0;
    return by_samples > by_decisions ? by_samples : by_decisions;
}
