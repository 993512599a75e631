/* The luck that the pairings of a comparison share, since they play the same seeds. An agent that a seed
   favours against one opponent is often favoured against a similar one, which is then no new evidence. */
#ifndef KUMITE_LUCK_H
#define KUMITE_LUCK_H

#include <stddef.h>
#include <stdint.h>

enum { LUCK_MAX_AGENTS = 64 };

/* Start from all zeros. A surprise is how much better an agent did on a seed than it does on average. */
typedef struct {
    size_t agent_count;
    int64_t seed;
    double surprises[LUCK_MAX_AGENTS]; /* on that seed, over each agent's pairings */

    /* For two agents: the sum of the products of their surprises, seed by seed, and pairing by pairing. */
    double by_seed[LUCK_MAX_AGENTS][LUCK_MAX_AGENTS], by_pairing[LUCK_MAX_AGENTS][LUCK_MAX_AGENTS];
} Luck;

/* Adds a's surprise against b. All the pairings of one seed come before any of the next. */
void luck_add(Luck *luck, int64_t seed, size_t a, size_t b, double surprise);

/* For a sum of the agents' points, with a weight for each: how many times its variance is what independent
   pairings would give it. Never below 1. */
double luck_inflation(const Luck *luck, const double *weights);

#endif
