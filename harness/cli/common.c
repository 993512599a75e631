#include "harness/cli/common.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "agents/origin.h"
#include "agents/paths.h"
#include "db/queries.h"
#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/output/table.h"
#include "harness/print/print.h"
#include "harness/run/catalog.h"
#include "harness/run/history.h"
#include "harness/run/interrupt.h"
#include "harness/run/runner.h"
#include "harness/summary/summary.h"

static const double DEFAULT_TIMEOUT = 600, LEAST_TIMEOUT = 0.001, MOST_TIMEOUT = 1e9; /* seconds */

/* More would take longer to add up than Ctrl-C should take. */
enum { MOST_MATCHES_AT_ONCE = 1000000 };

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
    return run_read(run, agent, problem);
}

bool common_set_up(Run *run, const Arguments *arguments, Problem *problem) {
    run->command = arguments->command->name;
    run->command_line = arguments->command_line;
    run->words = arguments->typed;
    run->database_path = common_database_path(arguments);
    run->details = json_object();
    /* A fresh seed is short enough to type. */
    uint32_t fresh = 0;
    if (getrandom(&fresh, sizeof fresh, 0) != sizeof fresh)
        return problem_failed(problem, "the system gives no random numbers; choose a --seed");
    int64_t seed = arguments->resumed ? (int64_t)run->seed : fresh >> 2, threads = runner_cores();
    if (!common_any_arena(arguments, &run->arena, problem) ||
        !arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem) ||
        !arguments_whole(arguments, "threads", 1, RUNNER_MAX_THREADS, &threads, problem))
        return false;
    run->seed = (uint64_t)seed;
    run->threads = (uint32_t)threads;
    run->chosen_threads = arguments_text(arguments, "threads") ? run->threads : 0;
    return !arguments->resumed || history_check_game(run, problem);
}

/* What follows a command to keep it on the same database, for the caller to free. */
static char *database_words(const Arguments *arguments) {
    const char *database = arguments_text(arguments, "db");
    char *quoted = database ? arguments_quote(database) : NULL;
    char *words = memory_printf("%s%s", quoted ? " --db " : "", quoted ? quoted : "");
    free(quoted);
    return words;
}

/* Shows what there is, and adds the way on to the reason for stopping. */
static void show_unfinished(Run *run, const Arguments *arguments, Problem *problem) {
    bool is_long = problem->kind == PROBLEM_INTERRUPTED && run->matches > MOST_MATCHES_AT_ONCE;
    Problem later;
    json_t *summary = is_long ? NULL : summary_load(&run->database, run->id, &later);
    if (summary)
        common_show(arguments, summary);
    char *database = database_words(arguments);
    problem_add(problem, "\nTo go on from what is stored: kumite resume %" PRId64 "%s", run->id, database);
    if (is_long)
        fprintf(stderr, "Its games take a while to add up: kumite show %" PRId64 "%s\n", run->id, database);
    free(database);
}

static bool play_and_show(Run *run, const Arguments *arguments, Play *play, Problem *problem) {
    interrupt_catch();
    bool played = common_set_up(run, arguments, problem) && play(run, arguments, problem);
    /* Stopping can make something else fail first, such as a wait for the database. */
    if (!played)
        interrupt_check(problem);
    if (!run_finish(run, played, problem)) {
        if (run->is_writing)
            show_unfinished(run, arguments, problem);
        return false;
    }
    json_t *summary = summary_load(&run->database, run->id, problem);
    if (!summary)
        return false;
    common_show(arguments, summary);
    const char *shortfall = json_text_at(run->details, "shortfall");
    return !*shortfall || problem_failed(problem, "%s", shortfall);
}

bool common_run(const Arguments *arguments, Play *play, Problem *problem) {
    Run new_run = {0}, *run = arguments->resumed ? arguments->resumed : &new_run;
    bool done = play_and_show(run, arguments, play, problem);
    run_destroy(&new_run);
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

/* Reading comes first, so that a wrong --db creates no file. */
bool common_open_run_to_write(const Arguments *arguments, Database *database, int64_t *run,
                              Problem *problem) {
    if (!common_open_run(arguments, database, run, problem))
        return false;
    database_close(database);
    return database_open_to_write(database, common_database_path(arguments), problem);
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

/* -o is easily typed for --db. Only a plain file is opened, since a pipe would lose what was read. */
static bool holds_a_database(const char *path) {
    static const char SIGNATURE[] = "SQLite format 3";
    char start[sizeof SIGNATURE];
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : NULL;
    bool holds =
        file && fread(start, sizeof start, 1, file) == 1 && memcmp(start, SIGNATURE, sizeof start) == 0;
    if (file)
        fclose(file);
    return holds;
}

bool common_check_output(const Arguments *arguments, const char *path, Problem *problem) {
    static const char *const PARTS[] = {"", "-wal", "-shm", "-journal"};
    if (strcmp(path, "-") == 0)
        return problem_input(problem,
                             "-: for standard output write /dev/stdout, and for a file of that name ./-");
    char *output = resolve(path), *database = resolve(common_database_path(arguments));
    size_t length = strlen(database);
    bool same = false;
    for (size_t i = 0; i < COUNT_OF(PARTS) && strncmp(output, database, length) == 0; i++)
        same |= strcmp(output + length, PARTS[i]) == 0;
    free(output);
    free(database);
    if (same || holds_a_database(path))
        return problem_input(problem, "%s: that is %s database; choose another file to write", path,
                             same ? "the" : "a");
    return output_file_check(path, problem);
}

/* The file that is written extends them as they are now, but the games were played with them as they were. */
static void note_changed_bases(Run *run, const AgentFile *file) {
    while ((file = origin_base(file))) {
        Origin origin = origin_of(file);
        Problem ignored;
        char *text = origin.path ? text_read_file(origin.path, &ignored) : NULL;
        if (origin.path && (!text || strcmp(text, origin.text) != 0))
            run_note(run,
                     "Warning: the agent extends %s, which has changed since the run began. The results are "
                     "of the old text.",
                     origin.name);
        free(text);
    }
}

bool common_write_agent(Run *run, const Arguments *arguments, const Entrant *entrant, const char *path,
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
    const char *status = json_text_at(summary, "status");
    if (json_object_get(summary, "people"))
        common_suggest(arguments, "replay %" PRId64 ":%" PRId64, run, json_whole_at(summary, "matches") - 1);
    else if (strcmp(status, "interrupted") == 0 || strcmp(status, "failed") == 0)
        common_suggest(arguments, "resume %" PRId64, run);
    else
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
    char *database = database_words(arguments);
    table_say("Next: kumite %s%s", command, database);
    free(database);
    free(command);
}
