/* A run: one command's agents, contests and matches, on their way into the database. */
#ifndef KUMITE_RUN_H
#define KUMITE_RUN_H

#include <jansson.h>

#include "db/recall.h"
#include "harness/run/job.h"
#include "harness/summary/sheet.h"

typedef struct {
    int64_t id;
    Role role;
    const Entrant *a, *b; /* b may be nullptr in a solo game */
    const Arena *arena;   /* the run's, as arena_vary() changes it for the point */
    json_t *point;
} Contest;

/* What the database held of a run when it was resumed: see history.h. All zeros in a new run. */
typedef struct {
    json_t *row; /* as recall_run() gives it */
    size_t entrants, contests;
    int64_t matches;
    Recall seats;
} Stored;

typedef struct Run {
    /* The command fills these in, over a zeroed Run. */
    const char *command, *command_line, *database_path;
    json_t *words; /* of the command line */
    Arena arena;
    uint64_t seed;
    uint32_t threads;        /* of this process */
    uint32_t chosen_threads; /* the same if the user chose it, and then that of every rank; otherwise 0 */
    json_t *details;         /* what was asked and concluded; stored at both ends, and shown in the summary */

    Database database;
    int64_t id; /* 0 until it is stored */
    Stored stored;
    bool is_writing; /* this process has marked it as running */

    Entrant **entrants;
    Contest *contests;
    size_t entrant_count, contest_count, entrants_stored, contests_stored;
    json_t *names; /* of the entrants, as a set */

    Batch batch; /* rows that are not yet committed */
    Sheet sheet; /* of those that are; it is current whenever no planner is playing */
    int64_t matches, proposals;
    int64_t remote_matches; /* played by other ranks for this process */
} Run;

/* Takes over the entrant, numbers it, and makes its name unique. Passes nullptr on. */
const Entrant *run_enter(Run *run, Entrant *entrant);

/* Reads a preset or a file, and enters it. A resumed run has it from the database, as it was first read. */
const Entrant *run_read(Run *run, const char *preset_or_path, Problem *problem);

/* Returns the contest's number. Takes over `point`, which may be nullptr. */
int64_t run_add_contest(Run *run, Role role, const Entrant *a, const Entrant *b, json_t *point);

/* Adds a sentence for the user to the `notes` of its details, unless it has just been said. */
PRINTF_LIKE(2) void run_note(Run *run, const char *format, ...);

/* Stores the run, and the entrants and contests added since the last call. The first call creates the
   database, so check all input before it. What a resumed run has stored already is checked instead. */
bool run_store(Run *run, Problem *problem);

/* Adds a finished job's rows to the batch. */
void run_record(Run *run, const Job *job, const JobResult *result);

/* Stores all of the rows or none, with the totals that they lead to, and empties the batch. It touches only
   the database and the sheet, so others may go on recording into another batch. */
bool run_commit(Run *run, Batch *batch, Problem *problem);

/* Stores how a run ended: well, or with `problem`. Returns false if either failed. */
bool run_finish(Run *run, bool succeeded, Problem *problem);

void run_destroy(Run *run);

#endif
