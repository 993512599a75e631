/* How a run's games ended, and how long they took. */
#ifndef KUMITE_ENDINGS_H
#define KUMITE_ENDINGS_H

#include <jansson.h>

#include "db/queries.h"

/* An external game may word every ending differently. Those that come after this many are counted as one. */
enum { ENDINGS_MAX_NAMED = 24 };

typedef struct {
    char *name; /* nullptr for the rest */
    int64_t games, timed_games;
    double ticks;
} EndingCount;

/* Start from all zeros. */
typedef struct {
    EndingCount counts[ENDINGS_MAX_NAMED + 1];
} Endings;

void endings_add(Endings *endings, const StoredMatch *match);

/* [{ending, games, mean_ticks}], the commonest first. `ending` is "" where the game gave none, and null for
   the rest. */
json_t *endings_describe(const Endings *endings);

void endings_destroy(Endings *endings);

#endif
