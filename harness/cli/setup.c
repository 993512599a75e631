#include "harness/cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "harness/run/catalog.h"
#include "harness/run/history.h"
#include "harness/run/runner.h"

static constexpr double DEFAULT_TIMEOUT = 600; /* seconds */
static constexpr double LEAST_TIMEOUT = 0.001;
static constexpr double MOST_TIMEOUT = 1e9;

static bool set_option(Arena *arena, const char *assignment, Problem *problem) {
    char *name = memory_printf("%s", assignment), *value = name;
    strsep(&value, "=");
    bool set = value ? arena_set(arena, name, value, problem)
                     : problem_input(problem, "write OPTION=VALUE, not '%s'", assignment);
    free(name);
    return set || problem_at(problem, "--set");
}

bool setup_any_arena(const Arguments *arguments, Arena *arena, Problem *problem) {
    const char *text = arguments_text(arguments, "timeout");
    double timeout = DEFAULT_TIMEOUT;
    *arena = (Arena){};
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

bool setup_arena(const Arguments *arguments, Arena *arena, Problem *problem) {
    return catalog_game(arguments->words[0], problem) && setup_any_arena(arguments, arena, problem);
}

/* For the run's heading. */
static void record_options(Run *run, const Arguments *arguments) {
    json_t *set = json_array();
    for (const char *text = nullptr; (text = arguments_nth(arguments, "set", json_array_size(set)));)
        json_array_append_new(set, json_string(text));
    json_object_set_new(run->details, "set", set);
}

bool setup_run(Run *run, const Arguments *arguments, Problem *problem) {
    run->command = arguments->command->name;
    run->command_line = arguments->command_line;
    run->words = arguments->typed;
    run->database_path = arguments_database(arguments);
    run->details = json_object();
    record_options(run, arguments);
    /* A fresh seed is short enough to type. */
    uint32_t fresh = 0;
    if (getrandom(&fresh, sizeof fresh, 0) != sizeof fresh)
        return problem_failed(problem, "the system gives no random numbers; choose a --seed");
    int64_t seed = arguments->resumed ? (int64_t)run->seed : fresh >> 2, threads = runner_cores();
    if (!setup_any_arena(arguments, &run->arena, problem) ||
        !arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem) ||
        !arguments_whole(arguments, "threads", 1, RUNNER_MAX_THREADS, &threads, problem))
        return false;
    run->seed = (uint64_t)seed;
    run->threads = (uint32_t)threads;
    run->chosen_threads = arguments_text(arguments, "threads") ? run->threads : 0;
    return !arguments->resumed || history_check_game(run, problem);
}
