#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "db/claim.h"
#include "db/deletion.h"
#include "db/queries.h"
#include "harness/cli/lookup.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/phrase.h"

/* Only a person at a terminal is asked. A script has named the run, and means it. */
static bool confirm(const Arguments *arguments, const json_t *run, Problem *problem) {
    if (arguments_text(arguments, "yes") || !isatty(STDIN_FILENO))
        return true;
    fprintf(stderr, "Delete run %" PRId64 " (%s %s, started %s) and its %s for good? [y/N] ",
            json_whole_at(run, "run"), json_text_at(run, "command"), json_text_at(run, "game"),
            json_text_at(run, "started"), phrase_count(json_whole_at(run, "matches"), "game").text);
    char answer[64];
    return (fgets(answer, sizeof answer, stdin) && (*answer == 'y' || *answer == 'Y')) ||
           problem_failed(problem, "nothing was deleted");
}

static void print_deleted(const Arguments *arguments, const json_t *result) {
    const json_t *run = json_object_get(result, "deleted");
    table_say("Deleted run %" PRId64 " (%s, seed %" PRId64 "): %s", json_whole_at(run, "run"),
              phrase_count(json_whole_at(run, "matches"), "game").text, json_whole_at(run, "seed"),
              json_text_at(run, "command_line"));
    reply_suggest(arguments, "runs");
}

static bool run_delete(const Arguments *arguments, Problem *problem) {
    Database database;
    int64_t id = 0;
    json_t *run = nullptr;
    bool deleted = lookup_run_to_write(arguments, &database, &id, problem) &&
                   claim_run(&database, id, problem) && query_find_run(&database, &id, problem) &&
                   (run = json_from_text(query_run(&database, id, problem), problem)) &&
                   confirm(arguments, run, problem) && deletion_remove_run(&database, id, problem);
    database_close(&database);
    if (deleted)
        reply_print(arguments, json_pack("{sIsO}", "run", (json_int_t)id, "deleted", run), print_deleted);
    json_decref(run);
    return deleted;
}

const Command delete_command = {
    .name = "delete",
    .usage = "RUN [OPTION...]",
    .summary = "Remove a run and its games from the database; files that it wrote stay",
    .example = "kumite delete 3",
    .least_words = 1,
    .most_words = 1,
    .flags = (const Flag[]){{"yes", .help = "do not ask first", .letter = 'y'}, FLAG_DB, {}},
    .run = run_delete,
};
