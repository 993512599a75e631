/* A run's stored matches, added up by contest. It reads each row once, so a run can keep one up to date as it
   commits, and has its results at once however long it has been. */
#ifndef KUMITE_SHEET_H
#define KUMITE_SHEET_H

#include "harness/run/role.h"
#include "harness/stats/luck.h"
#include "harness/summary/distinct.h"
#include "harness/summary/endings.h"
#include "harness/summary/standing.h"

/* A contest. */
typedef struct {
    Role role;
    int64_t a, b;     /* agents; b is -1 if there is none */
    char *point_json; /* as it is stored */
    Standing standing;
    int64_t games_in_totals; /* when its totals were last stored */
} SheetLine;

/* Start from all zeros. */
typedef struct {
    SheetLine *lines; /* by contest */
    size_t line_count, line_room;
    int64_t matches; /* how many have been read */
    Endings endings;
    Distinct distinct;
    Luck *luck; /* of a comparison; otherwise nullptr */

    struct SoloScores *(*solo)[ROLES]; /* by agent, in a solo game */
    size_t solo_count;
} Sheet;

/* Reads the contests that it lacks, and then the matches that it lacks among the run's first `matches`. After
   a failure, it is only good for destroying. */
bool sheet_read(Sheet *sheet, Database *database, int64_t run, int64_t matches, Problem *problem);

/* Stores the totals that the SQL views show, of the contests that have gained games. The caller holds a
   transaction. */
bool sheet_store_totals(Sheet *sheet, Database *database, int64_t run, Problem *problem);

/* Leaves it all zeros. */
void sheet_destroy(Sheet *sheet);

#endif
