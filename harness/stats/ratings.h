/* Bradley-Terry ratings from a table of pairings, a draw counting as half a win. */
#ifndef KUMITE_RATINGS_H
#define KUMITE_RATINGS_H

#include <stddef.h>

#include "harness/stats/luck.h"
#include "harness/stats/tally.h"

enum { RATINGS_MAX_AGENTS = LUCK_MAX_AGENTS };

typedef struct {
    size_t a, b;        /* two different agents; each pair stands in the table at most once */
    const Tally *tally; /* a's scores */
} RatedPairing;

/* Agents that are linked by games form a group, with a scale of its own. A group's core is its largest set of
   agents that all took points from each other, directly or through others. The core's mean rating is 0. */
typedef enum {
    RATING_FINITE,   /* in the core */
    RATING_AT_LEAST, /* never lost a point to the core: only elo.low is finite */
    RATING_AT_MOST,  /* never took a point from the core: only elo.high is finite */
    RATING_UNKNOWN,  /* it played no games, or they put it on neither side of the core: both ends are open */
} RatingKind;

typedef struct {
    RatingKind kind;
    Estimate elo; /* the value is +infinity for AT_LEAST, -infinity for AT_MOST and 0 for UNKNOWN */
    size_t group; /* from 0, in order of each group's first agent */
} Rating;

/* Fills in ratings[0] to ratings[agent_count - 1], and returns the number of groups. An agent that is a core
   by itself is the scale's origin: 0, from 0 to 0. `luck` is nullptr if the pairings share no seeds. */
size_t ratings_fit(const RatedPairing *pairings, size_t pairing_count, size_t agent_count, const Luck *luck,
                   Rating *ratings);

#endif
