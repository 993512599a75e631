/* Only one process at a time may play or delete a run. Its claim is a lock on one byte far beyond the end of
   the database file, which the system lifts however the process ends. */
#ifndef KUMITE_CLAIM_H
#define KUMITE_CLAIM_H

#include "db/database.h"

/* Prepares a connection for claims, and gives its SQL the function is_claimed(run): whether another
   Database holds one. */
bool claim_init(Database *database, Problem *problem);

/* Claims a run until the database is closed. It does not wait. */
bool claim_run(Database *database, int64_t run, Problem *problem);

/* Finds a run that another Database has claimed: 0 if there is none. */
bool claim_find_any(Database *database, int64_t *run, Problem *problem);

#endif
