/* Writes a run, its agents and its contests; batch.h writes its matches. Arguments called `..._json` are JSON
   text. An axis that is already stored is left as it is, since a resumed run comes by it again. */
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
    const char *path; /* may be nullptr */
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

#endif
