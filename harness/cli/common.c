#include "harness/cli/common.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "db/queries.h"
#include "games/base/memory.h"
#include "games/base/number.h"
#include "harness/report/json.h"
#include "harness/report/output_file.h"
#include "harness/report/print.h"
#include "harness/report/summary.h"
#include "harness/report/table.h"
#include "harness/run/catalog.h"
#include "harness/run/interrupt.h"
#include "harness/run/runner.h"

static const double DEFAULT_TIMEOUT = 600, LEAST_TIMEOUT = 0.001, MOST_TIMEOUT = 1e9; /* seconds */

static bool set_option(Arena *arena, const char *assignment, Problem *problem) {
    char *name = memory_printf("%s", assignment), *value = name;
    strsep(&value, "=");
    bool set = value ? arena_set(arena, name, value, problem)
                     : problem_input(problem, "write OPTION=VALUE, not '%s'", assignment);
    free(name);
    return set || problem_at(problem, "--set");
}

bool common_any_arena(const Arguments *arguments, Arena *arena, Problem *problem) {
    const char *text = arguments_text(arguments, "timeout");
    double timeout = DEFAULT_TIMEOUT;
    *arena = (Arena){0};
    if (text && !game_is_external(arguments->words[0]))
        return problem_input(problem, "--timeout: only an external game (cmd:...) has a time limit");
    if (text && !number_parse_within(text, LEAST_TIMEOUT, MOST_TIMEOUT, &timeout, problem))
        return problem_at(problem, "--timeout");
    if (!arena_open(arena, arguments->words[0], timeout, problem))
        return false;
    for (size_t i = 0; (text = arguments_nth(arguments, "set", i)); i++)
        if (!set_option(arena, text, problem))
            return false;
    return arena_settle(arena, problem);
}

bool common_arena(const Arguments *arguments, Arena *arena, Problem *problem) {
    return catalog_game(arguments->words[0], problem) && common_any_arena(arguments, arena, problem);
}

const char *common_database_path(const Arguments *arguments) {
    const char *path = arguments_text(arguments, "db");
    return path ? path : "kumite.db";
}

const Entrant *common_enter(Run *run, const char *agent, Problem *problem) {
    return run_enter(run, entrant_read(run->arena.game, agent, problem));
}

static bool set_up(Run *run, const Arguments *arguments, Problem *problem) {
    /* A fresh seed is short enough to type. */
    uint32_t fresh = 0;
    if (getrandom(&fresh, sizeof fresh, 0) != sizeof fresh)
        return problem_failed(problem, "the system gives no random numbers; choose a --seed");
    int64_t seed = fresh >> 2, threads = runner_cores();
    if (!common_any_arena(arguments, &run->arena, problem) ||
        !arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem) ||
        !arguments_whole(arguments, "threads", 1, RUNNER_MAX_THREADS, &threads, problem))
        return false;
    run->seed = (uint64_t)seed;
    run->threads = (uint32_t)threads;
    return true;
}

bool common_run(const Arguments *arguments, Play *play, Problem *problem) {
    Run run = {.command = arguments->command->name,
               .command_line = arguments->command_line,
               .database_path = common_database_path(arguments),
               .details = json_object()};
    interrupt_catch();
    bool done = run_finish(&run, set_up(&run, arguments, problem) && play(&run, arguments, problem), problem);
    if (run.id) {
        Problem later;
        json_t *summary = summary_load(&run.database, run.id, done ? problem : &later);
        done = done && summary;
        if (summary)
            common_show(arguments, summary);
    }
    run_destroy(&run);
    return done;
}

bool common_open_run(const Arguments *arguments, Database *database, int64_t *run, Problem *problem) {
    *database = (Database){0};
    *run = 0;
    if (arguments->word_count && !number_parse_whole(arguments->words[0], 1, INT32_MAX, run, problem))
        return problem_at(problem, "RUN");
    return database_open_to_read(database, common_database_path(arguments), problem) &&
           query_find_run(database, run, problem);
}

json_t *common_summary(const Arguments *arguments, Problem *problem) {
    Database database;
    int64_t run = 0;
    json_t *summary =
        common_open_run(arguments, &database, &run, problem) ? summary_load(&database, run, problem) : NULL;
    database_close(&database);
    return summary;
}

/* The folder must exist, but the file need not. */
static char *resolve(const char *path) {
    char *whole = realpath(path, NULL), *copy = memory_printf("%s", path),
         *folder = realpath(dirname(copy), NULL);
    const char *slash = strrchr(path, '/');
    char *resolved = whole ? memory_printf("%s", whole)
                           : memory_printf("%s/%s", folder ? folder : "", slash ? slash + 1 : path);
    free(whole);
    free(copy);
    free(folder);
    return resolved;
}

bool common_check_output(const Arguments *arguments, const char *path, Problem *problem) {
    char *output = resolve(path), *database = resolve(common_database_path(arguments));
    bool same = strcmp(output, database) == 0;
    free(output);
    free(database);
    return same ? problem_input(problem, "%s: that is the database; choose another file to write", path)
                : output_file_check(path, problem);
}

void common_print(const Arguments *arguments, json_t *result,
                  void (*print)(const Arguments *, const json_t *)) {
    if (arguments_text(arguments, "json"))
        json_print(result);
    else
        print(arguments, result);
    json_decref(result);
}

static void print_run(const Arguments *arguments, const json_t *summary) {
    int64_t run = json_whole_at(summary, "run");
    print_summary(summary);
    common_suggest(arguments, "plot %" PRId64 " -o run%" PRId64 ".svg", run, run);
}

void common_show(const Arguments *arguments, json_t *summary) {
    common_print(arguments, summary, print_run);
}

void common_suggest(const Arguments *arguments, const char *format, ...) {
    va_list words;
    va_start(words, format);
    char *command = memory_vprintf(format, words);
    va_end(words);
    const char *database = arguments_text(arguments, "db");
    char *quoted = database ? arguments_quote(database) : NULL;
    table_say("Next: kumite %s%s%s", command, quoted ? " --db " : "", quoted ? quoted : "");
    free(quoted);
    free(command);
}
