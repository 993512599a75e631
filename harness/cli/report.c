#include <inttypes.h>
#include <stdlib.h>

#include "db/queries.h"
#include "db/recall.h"
#include "harness/cli/destination.h"
#include "harness/cli/lookup.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/report/report.h"
#include "harness/summary/summary.h"

static void print_report(const Arguments *arguments, const json_t *result) {
    const json_t *runs = json_object_get(result, "runs");
    const char *file = json_text_at(result, "file");
    int64_t first = json_integer_value(json_array_get(runs, 0));
    if (json_array_size(runs) == 1)
        table_say("Wrote the report on run %" PRId64 " to %s. Open it in a browser.", first, file);
    else
        table_say("Wrote the report on %zu runs to %s. Open it in a browser.", json_array_size(runs), file);
    reply_suggest(arguments, "export %" PRId64 " -o run%" PRId64 ".csv", first, first);
}

static bool has_run(const json_t *runs, int64_t run) {
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (json_integer_value(json_array_get(runs, i)) == run)
            return true;
    return false;
}

/* The runs that are named, each once, or else the latest. */
static bool find_runs(const Arguments *arguments, Database *database, json_t *runs, Problem *problem) {
    for (size_t i = 0; i == 0 || i < arguments->word_count; i++) {
        int64_t run = 0;
        if (!lookup_number(arguments, i, &run, problem) || !query_find_run(database, &run, problem))
            return false;
        if (!has_run(runs, run))
            json_array_append_new(runs, json_integer(run));
    }
    return true;
}

static bool add_summary(Database *database, int64_t run, json_t *summaries, Problem *problem) {
    json_t *stored = json_from_text(recall_run(database, run, problem), problem);
    json_t *summary = stored ? summary_load(database, run, problem) : nullptr;
    if (summary) {
        char *line =
            arguments_line_with_seed(json_object_get(stored, "words"), json_whole_at(stored, "seed"));
        json_object_set_new(summary, "reproduce", json_string(line));
        json_array_append_new(summaries, summary);
        free(line);
    }
    json_decref(stored);
    return summary;
}

static bool run_report(const Arguments *arguments, Problem *problem) {
    const char *path = arguments_text(arguments, "output");
    if (!path)
        return problem_input(problem, "name the page to write, as in -o report.html");
    Database database = {};
    json_t *runs = json_array(), *summaries = json_array();
    bool done = destination_check_page(arguments, path, problem) &&
                database_open_to_read(&database, arguments_database(arguments), problem) &&
                find_runs(arguments, &database, runs, problem);
    for (size_t i = 0; done && i < json_array_size(runs); i++)
        done = add_summary(&database, json_integer_value(json_array_get(runs, i)), summaries, problem);
    database_close(&database);
    done = done && report_write(summaries, path, problem);
    if (done)
        reply_print(arguments, json_pack("{sOss}", "runs", runs, "file", path), print_report);
    json_decref(runs);
    json_decref(summaries);
    return done;
}

const Command report_command = {
    .name = "report",
    .usage = "[RUN...] -o FILE.html [OPTION...]",
    .summary = "Write one web page about some runs (by default, the latest)",
    .example = "kumite report 1 2 -o report.html",
    .most_words = SIZE_MAX,
    .flags = (const Flag[]){{"output", "FILE.html", "the page to write", .letter = 'o'}, FLAG_DB, {}},
    .run = run_report,
};
