/* Main effects: the score at each value of one factor of a sweep, averaged over the other factors. */
#ifndef KUMITE_EFFECTS_H
#define KUMITE_EFFECTS_H

#include <jansson.h>

#include "harness/summary/sheet.h"

/* If the summary is of a sweep over several factors, adds `effects`: [{name, levels: [{value, points, and
   `score` or `mean_a` with its interval}]}]. */
bool effects_describe(json_t *summary, const Sheet *sheet, Database *database, Problem *problem);

#endif
