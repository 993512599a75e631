#include "harness/cli/planner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "agents/file/origin.h"
#include "agents/file/presets.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/text.h"
#include "harness/cli/reply.h"
#include "harness/cli/setup.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/run/interrupt.h"
#include "harness/summary/summary.h"

/* Shows what there is, and adds the way on to the reason for stopping. */
static void show_unfinished(Run *run, const Arguments *arguments, Problem *problem) {
    Problem later;
    json_t *summary = summary_of_run(run, &later);
    if (summary)
        reply_summary(arguments, summary);
    char *database = reply_database_words(arguments);
    problem_add(problem, "\nTo go on from what is stored: kumite resume %" PRId64 "%s", run->id, database);
    free(database);
}

/* The run's heading shows each --set, as if it held for every side. */
static void note_overridden_options(Run *run, const Arguments *arguments) {
    const Game *game = run->arena.game;
    for (size_t i = 0; game && game->option_count && arguments_nth(arguments, "set", i); i++) {
        const char *assignment = arguments_nth(arguments, "set", i);
        char *name = memory_printf("%.*s", (int)strcspn(assignment, "="), assignment);
        int option = names_find(NAMES_OF(game->options, game->option_count), name);
        free(name);
        for (size_t j = 0; option >= 0 && j < run->entrant_count; j++)
            if (run->entrants[j]->is_given && run->entrants[j]->agent->sets_option[option])
                run_note(run, "%s sets %s under [options], so --set leaves its side as it is.",
                         run->entrants[j]->name, game->options[option].name);
    }
}

static bool play_and_show(Run *run, const Arguments *arguments, Problem *problem) {
    interrupt_catch();
    bool played = setup_run(run, arguments, problem) && arguments->command->plan(run, arguments, problem);
    note_overridden_options(run, arguments);
    /* Stopping can make something else fail first, such as a wait for the database. */
    if (!played)
        interrupt_check(problem);
    if (!run_finish(run, played, problem)) {
        if (run->is_writing)
            show_unfinished(run, arguments, problem);
        return false;
    }
    json_t *summary = summary_of_run(run, problem);
    if (!summary)
        return false;
    reply_summary(arguments, summary);
    const char *shortfall = json_text_at(run->details, "shortfall");
    return !*shortfall || problem_failed(problem, "%s", shortfall);
}

bool planner_run(const Arguments *arguments, Problem *problem) {
    Run new_run = {}, *run = arguments->resumed ? arguments->resumed : &new_run;
    bool done = play_and_show(run, arguments, problem);
    run_destroy(&new_run);
    return done;
}

static bool has_changed(const Game *game, Origin origin) {
    Problem ignored;
    char *read = origin.path ? text_read_file(origin.path, &ignored) : nullptr;
    const char *text = origin.path ? read : preset_text(game->name, origin.label);
    bool changed = !text || strcmp(text, origin.text) != 0;
    free(read);
    return changed;
}

/* The file that is written extends them as they are now, but the games were played with them as they were. */
static void note_changed_bases(Run *run, const AgentFile *file) {
    while ((file = origin_base(file)))
        if (has_changed(run->arena.game, origin_of(file)))
            run_note(run,
                     "Warning: the agent extends %s, which has changed since the run began. The results are "
                     "of the old text.",
                     origin_of(file).name);
}

bool planner_write_agent(Run *run, const Arguments *arguments, const Entrant *entrant, const char *path,
                         const char *finding, Problem *problem) {
    char *header = arguments_line_with_seed(arguments->typed, (int64_t)run->seed);
    text_append(&header, "\n%s", finding);
    note_changed_bases(run, entrant->file);
    char *text = agent_file_rewrite(entrant->file, path, header);
    bool written = output_file_write(path, text, strlen(text), problem);
    free(header);
    free(text);
    return written;
}
