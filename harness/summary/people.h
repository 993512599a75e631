/* How people have done, over every run of `play` on one game. */
#ifndef KUMITE_PEOPLE_H
#define KUMITE_PEOPLE_H

#include <jansson.h>

#include "db/database.h"

/* Adds `people` and `rankings` to the summary of a run of `play`, and leaves any other as it is. */
bool people_describe(json_t *summary, Database *database, Problem *problem);

#endif
