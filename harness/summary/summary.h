/* A run's results, worked out from its stored rows. This one object is what --json prints, and what the
   tables and plots are made from, so they cannot disagree. docs/commands.md lists its keys. */
#ifndef KUMITE_SUMMARY_H
#define KUMITE_SUMMARY_H

#include <jansson.h>

#include "harness/run/run.h"

/* A `run` of 0 is the latest. It may still be under way in another process. */
json_t *summary_load(Database *database, int64_t run, Problem *problem);

/* The same for a stored run of this process, which has added up its matches already. */
json_t *summary_of_run(Run *run, Problem *problem);

#endif
