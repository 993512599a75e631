/* The commands that look at stored runs: `runs` and `show`. */
#include <inttypes.h>

#include "db/queries.h"
#include "evaluators/builtin.h"
#include "harness/cli/lookup.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"

static void print_runs(const Arguments *arguments, const json_t *result) {
    const json_t *runs = json_object_get(result, "runs");
    Table table = {};
    int64_t latest = 0;
    table_columns(&table, ">run", "started", "status", ">games", ">seed", "command", nullptr);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        latest = json_whole_at(run, "run");
        table_cell(&table, "%" PRId64, latest);
        table_cell(&table, "%s", json_text_at(run, "started"));
        table_cell(&table, "%s", json_text_at(run, "status"));
        table_cell(&table, "%" PRId64, json_whole_at(run, "matches"));
        table_cell(&table, "%" PRId64, json_whole_at(run, "seed"));
        table_cell(&table, "%s", json_text_at(run, "command_line"));
    }
    table_print(&table);
    if (latest)
        reply_suggest(arguments, "show %" PRId64, latest);
    else
        reply_suggest(arguments, "compare %s", builtins[0].name);
}

static bool run_runs(const Arguments *arguments, Problem *problem) {
    Database database;
    json_t *runs = nullptr;
    if (database_open_to_read(&database, arguments_database(arguments), problem))
        runs = json_from_text(query_runs(&database, problem), problem);
    database_close(&database);
    if (runs)
        reply_print(arguments, json_pack("{so}", "runs", runs), print_runs);
    return runs;
}

static bool run_show(const Arguments *arguments, Problem *problem) {
    json_t *summary = lookup_summary(arguments, problem);
    if (summary)
        reply_summary(arguments, summary);
    return summary;
}

const Command runs_command = {
    .name = "runs",
    .usage = "[OPTION...]",
    .summary = "List the runs in the database",
    .example = "kumite runs",
    .flags = (const Flag[]){FLAG_DB, {}},
    .run = run_runs,
};

const Command show_command = {
    .name = "show",
    .usage = "[RUN] [OPTION...]",
    .summary = "Print a run's results again (by default, the latest's)",
    .example = "kumite show 3 --json",
    .most_words = 1,
    .flags = (const Flag[]){FLAG_DB, {}},
    .run = run_show,
};
