/* A run's results, worked out from its stored rows. This one object is what --json prints, and what the
   tables and plots are made from, so they cannot disagree. docs/commands.md lists its keys. */
#ifndef KUMITE_SUMMARY_H
#define KUMITE_SUMMARY_H

#include <jansson.h>

#include "db/database.h"

/* A `run` of 0 is the latest. It may still be under way in another process. */
json_t *summary_load(Database *database, int64_t run, Problem *problem);

#endif
