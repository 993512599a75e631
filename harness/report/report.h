/* One web page about some runs, which needs no other file and no script. */
#ifndef KUMITE_REPORT_H
#define KUMITE_REPORT_H

#include <jansson.h>

#include "games/base/problem.h"

/* Takes a list of summaries, each of which has gained `reproduce`, a command line. An old file is replaced
   only if all goes well. */
bool report_write(const json_t *summaries, const char *path, Problem *problem);

#endif
