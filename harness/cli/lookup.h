/* Finds the stored run that a command names. */
#ifndef KUMITE_LOOKUP_H
#define KUMITE_LOOKUP_H

#include "db/database.h"
#include "harness/cli/command.h"

/* The number that a word gives, or 0, which stands for the latest run, if there is no such word. */
bool lookup_number(const Arguments *arguments, size_t word, int64_t *run, Problem *problem);

/* Opens the database to read, and finds the run that the first word names, or the latest. Close the database
   even if this fails. */
bool lookup_run(const Arguments *arguments, Database *database, int64_t *run, Problem *problem);

/* The same, to change the run. */
bool lookup_run_to_write(const Arguments *arguments, Database *database, int64_t *run, Problem *problem);

/* The summary of that run. */
json_t *lookup_summary(const Arguments *arguments, Problem *problem);

#endif
