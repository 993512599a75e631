/* Everything that is written to the database. Arguments called `..._json` are JSON text. An axis or a
   checkpoint that is already stored is left as it is, since a resumed run comes by them again. */
#ifndef KUMITE_WRITER_H
#define KUMITE_WRITER_H

#include "db/database.h"

typedef struct {
    const char *command, *command_line, *words_json, *folder, *game;
    uint32_t rules_version;
    uint64_t seed;
    const char *options_json, *details_json;
} RunRow;

typedef struct {
    int64_t agent;
    const char *name;
    uint64_t hash;
    const char *definition, *weights_json;
} AgentRow;

typedef struct {
    const char *name, *label, *folder, *text;
    const char *path; /* may be NULL */
} SourceRow;

typedef struct {
    int64_t contest;
    const char *role;
    int64_t a, b; /* b is -1 if there is none */
    int32_t seats;
    uint32_t matches_per_seed;
    const char *point_json;
} ContestRow;

/* The caller holds a transaction around these. A new run is claimed; one to reopen must have been. */
bool writer_add_run(Database *database, const RunRow *row, int64_t *run, Problem *problem);
bool writer_add_agent(Database *database, int64_t run, const AgentRow *row, Problem *problem);
bool writer_reopen_run(Database *database, int64_t run, Problem *problem);
bool writer_add_source(Database *database, int64_t run, int64_t agent, int depth, const SourceRow *row,
                       Problem *problem);
bool writer_add_contest(Database *database, int64_t run, const ContestRow *row, Problem *problem);
bool writer_add_axis(Database *database, int64_t run, uint32_t axis, const char *name, double unit,
                     Problem *problem);

/* `status` is "done", "interrupted" or "failed". */
bool writer_end_run(Database *database, int64_t run, const char *status, const char *details_json,
                    Problem *problem);

typedef struct {
    int64_t match, contest;
    uint64_t seed;
    uint32_t seating;
    double share;
    int64_t ticks;      /* -1 if the game gave none */
    const char *ending; /* "" if it gave none */
    bool lacks_hash;
    uint64_t hash;
} MatchRow;

typedef struct {
    int64_t match;
    int32_t seat, rank;
    int64_t agent;
    double outcome; /* NaN if there is none */
    double score;
    uint64_t decisions, candidates;
} SeatRow;

/* Rows that wait in memory, so that one short transaction can store many. Start from all zeros. */
typedef struct {
    char *bytes;
    size_t size, room;
} Batch;

void batch_add_match(Batch *batch, const MatchRow *row);
void batch_add_seat(Batch *batch, const SeatRow *row);
void batch_add_proposal(Batch *batch, int64_t proposal, uint64_t hash, const int32_t *steps, uint32_t count);
void batch_add_checkpoint(Batch *batch, uint64_t games, const char *weights_json);
void batch_add_inputs(Batch *batch, int64_t match, const char *inputs_json);

/* Stores all of the rows or none, and empties the batch. */
bool batch_commit(Batch *batch, Database *database, int64_t run, Problem *problem);

void batch_destroy(Batch *batch);

#endif
