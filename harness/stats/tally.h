/* The results of one agent against another. A sample is one seed: one game, or the games played from each
   side of it. Games that share a seed are correlated, so the statistics count samples, never games. */
#ifndef KUMITE_TALLY_H
#define KUMITE_TALLY_H

#include <stdint.h>

#include "harness/stats/estimate.h"

enum { TALLY_STEPS = 32, TALLY_QUARTERS = 5 };

/* Start from (Tally){0}. */
typedef struct {
    int64_t samples, games;
    double squares; /* the sum of the squared distances of the samples' scores from their mean */
    double total;   /* the sum of the samples' scores */
    struct {
        int64_t samples;
        double total;
    } bins[TALLY_STEPS + 1]; /* by score, to the nearest step */
} Tally;

/* Adds `count` samples of `games` games each, in which the first agent's mean score was `score` (0 to 1). */
void tally_add(Tally *tally, double score, int games, int64_t count);

/* How many samples scored `quarters` / 4, for 0 to 4: the five pair counts, where seats swap. */
int64_t tally_pairs(const Tally *tally, int quarters);

/* The mean score. With no samples it is 1/2, from 0 to 1. */
Estimate tally_score(const Tally *tally);

/* The same in Elo. The value and one end are infinite when one side took every point. */
Estimate tally_elo(const Tally *tally);

/* The likelihood of superiority: how sure it is, from 0 to 1, that the first agent is the stronger. */
double tally_superiority(const Tally *tally);

/* How many independent games, each won or lost, would tell as much as these samples. Draws and swapped seats
   raise it; seeds that favour one agent from every side lower it. */
double tally_effective_games(const Tally *tally);

#endif
