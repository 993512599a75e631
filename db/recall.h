/* Reads back what writer.h and batch.h wrote, for a run that is resumed. */
#ifndef KUMITE_RECALL_H
#define KUMITE_RECALL_H

#include "db/batch.h"
#include "db/writer.h"

/* JSON for the caller to free: {status, words, game, rules_version, seed, options, details, agents, contests,
   matches}, of which the last three are counts. */
char *recall_run(Database *database, int64_t run, Problem *problem);

/* These three return text for the caller to free. */
char *recall_folder(Database *database, int64_t run, Problem *problem);
char *recall_definition(Database *database, int64_t run, int64_t agent, Problem *problem);

/* The stored point of the contest that is otherwise the same as `row`, or "" if there is none. */
char *recall_point(Database *database, int64_t run, const ContestRow *row, Problem *problem);

/* Visits the files that an agent was read from, each before the one that extends it. */
bool recall_sources(Database *database, int64_t run, int64_t agent,
                    bool (*visit)(void *context, const SourceRow *row, Problem *problem), void *context,
                    Problem *problem);

/* Goes through a run's seats in order. Start with `database` and `run` set, and the rest zero. */
typedef struct {
    Database *database;
    int64_t run;
    sqlite3_stmt *rows;

    /* The seat that was read last. Its text lasts until the next call. */
    MatchRow match;
    SeatRow seat;
    const char *steps_json; /* nullptr unless a proposal sat there */
} Recall;

/* Reads a seat, which must be stored. It is quick for the same one again, and for the next. */
bool recall_seat(Recall *recall, int64_t match, int32_t seat, Problem *problem);

/* Ends its read transaction, as it must before anything is written. It can be used again. */
void recall_rest(Recall *recall);

#endif
