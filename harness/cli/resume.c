/* harness/run/history.h says how it works. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/recall.h"
#include "harness/cli/lookup.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"
#include "harness/run/history.h"
#include "harness/summary/summary.h"

/* The paths in the command start from the folder that it was typed in. If that is gone, as on another
   machine, the current one stands in. Says whether the current folder has changed. */
static bool enter_folder(Run *run, const Arguments *asked, bool *moved, Problem *problem) {
    char *stored = recall_folder(&run->database, run->id, problem), *here = getcwd(nullptr, 0);
    const char *chosen = arguments_text(asked, "folder"), *folder = chosen ? chosen : stored;
    bool entered = stored;
    if (entered && !(here && strcmp(here, folder) == 0)) {
        *moved = chdir(folder) == 0;
        if (*moved)
            fprintf(stderr, "Run %" PRId64 " goes on in %s.\n", run->id, folder);
        else if (chosen)
            entered = problem_input(problem, "--folder: %s: %s", folder, strerror(errno));
        else
            fprintf(stderr, "Run %" PRId64 " goes on here, and not in %s: %s.\n", run->id, folder,
                    strerror(errno));
    }
    free(stored);
    free(here);
    return entered;
}

static bool parse_stored(Arguments *arguments, const json_t *words, Problem *problem) {
    size_t count = json_array_size(words);
    const char *argv[count + 1];
    for (size_t i = 0; i <= count; i++)
        argv[i] = json_string_value(json_array_get(words, i));
    const Command *command = command_find(count ? argv[0] : "", problem);
    if (command && !command->plan)
        problem_input(problem, "'kumite %s' cannot be resumed", command->name);
    return command && command->plan && arguments_parse(arguments, command, (int)count, argv, problem);
}

/* Puts in the game that the run has used, and whatever may be asked anew because no result depends on it. */
static bool adapt(Arguments *arguments, Run *run, const Arguments *asked, Problem *problem) {
    bool moved = false;
    const char *game =
        catalog_reload(arguments->words[0], json_object_get(run->stored.row, "details"), problem);
    if (!game || !enter_folder(run, asked, &moved, problem))
        return false;
    arguments_replace_word(arguments, 0, game);
    arguments_replace(arguments, "db", moved ? database_file(&run->database) : arguments_text(asked, "db"));
    arguments_replace(arguments, "json", arguments_text(asked, "json"));
    for (const char *const *flag = (const char *const[]){"threads", "timeout", nullptr}; *flag; flag++)
        if (arguments_text(asked, *flag))
            arguments_replace(arguments, *flag, arguments_text(asked, *flag));
    arguments->resumed = run;
    return true;
}

static bool run_again(Run *run, const Arguments *asked, Problem *problem) {
    Arguments arguments = {};
    bool done = parse_stored(&arguments, json_object_get(run->stored.row, "words"), problem) &&
                adapt(&arguments, run, asked, problem) && arguments.command->run(&arguments, problem);
    arguments_destroy(&arguments);
    if (!done && problem->kind == PROBLEM_INPUT && !run->is_writing)
        problem_at(problem, "cannot resume run %" PRId64, run->id);
    return done;
}

static bool show_finished(Run *run, const Arguments *asked, Problem *problem) {
    json_t *summary = summary_of_run(run, problem);
    if (!summary)
        return false;
    if (!arguments_text(asked, "json"))
        table_say("Run %" PRId64 " is already finished: there is nothing to resume.", run->id);
    reply_summary(asked, summary);
    return true;
}

static bool resume(Run *run, const Arguments *asked, Problem *problem) {
    const char *status = json_text_at(run->stored.row, "status");
    return strcmp(status, "done") == 0 ? show_finished(run, asked, problem) : run_again(run, asked, problem);
}

static bool run_resume(const Arguments *asked, Problem *problem) {
    Run run = {};
    bool done = lookup_run_to_write(asked, &run.database, &run.id, problem) && history_open(&run, problem) &&
                resume(&run, asked, problem);
    run_destroy(&run);
    return done;
}

const Command resume_command = {
    .name = "resume",
    .usage = "[RUN] [OPTION...]",
    .summary = "Go on with a run that was stopped (by default, the latest)",
    .example = "kumite resume 3 --threads 8",
    .most_words = 1,
    .flags = (const Flag[]){{"threads", "N", .help = "how many to play on (default: as the run was asked)"},
                            {"timeout", "SECONDS", .help = "a new limit on a match of an external game"},
                            {"folder", "FOLDER",
                             .help = "where the command's paths start (default: where it was typed)"},
                            FLAG_DB,
                            {}},
    .run = run_resume,
};
