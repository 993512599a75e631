/* Main effects: the score at each value of one factor of a sweep, averaged over the other factors. */
#ifndef KUMITE_EFFECTS_H
#define KUMITE_EFFECTS_H

#include <jansson.h>

#include "db/database.h"

/* If the summary is of a sweep over several factors, adds `effects`: [{name, levels: [{value, points, and
   `score` or `mean_a` with its interval}]}]. `contests` is from query_contests(). */
bool effects_describe(json_t *summary, const json_t *contests, Database *database, Problem *problem);

#endif
