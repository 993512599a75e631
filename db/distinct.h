/* Counts how many of a contest's matches differ, exactly and in bounded memory. */
#ifndef KUMITE_DISTINCT_H
#define KUMITE_DISTINCT_H

#include "db/database.h"

/* Adds the number of different hashes in each contest to `counts[contest]`, leaving out a tuner's search.
   `matches` is at least how many there are to look at. */
bool distinct_count(Database *database, int64_t run, int64_t matches, int64_t *counts, Problem *problem);

#endif
