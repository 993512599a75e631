/* Removes a run from the database. */
#ifndef KUMITE_DELETION_H
#define KUMITE_DELETION_H

#include "db/database.h"

/* The caller holds the run's claim. It goes in short transactions, so that other runs can write in between;
   if that is cut short, what is left has the status "deleting". The run's number is never used again. */
bool deletion_remove_run(Database *database, int64_t run, Problem *problem);

#endif
