#include "harness/stats/luck.h"

#include <assert.h>
#include <string.h>

#include "games/base/bounds.h"

static void close_seed(Luck *luck) {
    for (size_t a = 0; a < luck->agent_count; a++)
        for (size_t b = 0; b < luck->agent_count; b++)
            luck->by_seed[a][b] += luck->surprises[a] * luck->surprises[b];
    memset(luck->surprises, 0, luck->agent_count * sizeof *luck->surprises);
}

void luck_add(Luck *luck, int64_t seed, size_t a, size_t b, double surprise) {
    assert(a < LUCK_MAX_AGENTS && b < LUCK_MAX_AGENTS);
    if (seed != luck->seed)
        close_seed(luck);
    luck->seed = seed;
    luck->agent_count = most(luck->agent_count, most(a, b) + 1);
    luck->surprises[a] += surprise;
    luck->surprises[b] -= surprise;

    double square = surprise * surprise;
    luck->by_pairing[a][a] += square;
    luck->by_pairing[b][b] += square;
    luck->by_pairing[a][b] -= square;
    luck->by_pairing[b][a] -= square;
}

double luck_inflation(const Luck *luck, const double *weights) {
    double shared = 0, independent = 0;
    for (size_t a = 0; a < luck->agent_count; a++)
        for (size_t b = 0; b < luck->agent_count; b++) {
            double weight = weights[a] * weights[b];
            shared += weight * (luck->by_seed[a][b] + luck->surprises[a] * luck->surprises[b]);
            independent += weight * luck->by_pairing[a][b];
        }
    return independent > 0 ? most(1.0, shared / independent) : 1;
}
