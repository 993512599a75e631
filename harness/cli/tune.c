#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/number.h"
#include "harness/cli/destination.h"
#include "harness/cli/planner.h"
#include "harness/output/json.h"
#include "harness/run/runner.h"
#include "harness/tune/tuner.h"
#include "harness/tune/tuning.h"

enum { DEFAULT_CHECK_GAMES = 2000 };

/* The tuner learns each result that many seeds late, which a short search cannot afford. The number of cores
   must not come into it, or results would depend on the machine. */
static int64_t default_ahead(uint64_t samples) {
    enum { SAMPLES_FOR_EACH = 50, LEAST = 4 };
    return (int64_t)clamp(samples / SAMPLES_FOR_EACH, LEAST, TUNER_DEFAULT_AHEAD);
}

static bool read_numbers(const Run *run, const Arguments *arguments, Tuning *tuning, Problem *problem) {
    int64_t decisions = 0;
    if (!arguments_whole(arguments, "decisions", 1, NUMBER_MAX_WHOLE, &decisions, problem))
        return false;
    if (decisions && run->arena.external)
        return problem_input(problem, "--decisions: an external game does not report them; use --games");
    if (tuning->all_features && run->arena.external)
        return problem_input(problem,
                             "--all-features: an external game declares none; name each under [weights]");
    tuning->decisions = (uint64_t)decisions;

    int64_t games = decisions ? PLANNER_MAX_GAMES : run->arena.game->tuning_games,
            check = DEFAULT_CHECK_GAMES;
    const char *method_name = arguments_text(arguments, "method");
    int method = method_name ? names_require(tuner_methods(), "method", method_name, problem) : 0;
    if (method < 0 || !arguments_whole(arguments, "games", 1, PLANNER_MAX_GAMES, &games, problem) ||
        !arguments_whole(arguments, "check", 0, PLANNER_MAX_GAMES, &check, problem))
        return false;
    int64_t ahead = default_ahead(job_samples(&run->arena.shape, (uint64_t)games));
    if (!arguments_whole(arguments, "ahead", 1, TUNER_MAX_AHEAD, &ahead, problem))
        return false;
    tuning->method = (uint32_t)method;
    tuning->games = (uint64_t)games;
    tuning->check_games = (uint64_t)check;
    tuning->ahead = (uint32_t)ahead;
    return true;
}

static bool enter_agents(Run *run, const Arguments *arguments, Tuning *tuning, Problem *problem) {
    if (!(tuning->start = run_read(run, arguments->words[1], problem)))
        return false;
    for (const char *name = nullptr; (name = arguments_nth(arguments, "against", tuning->opponent_count));) {
        if (run->arena.shape.seats == 1)
            return problem_input(problem, "--against: a solo game has no opponent");
        if (tuning->opponent_count == TUNING_MAX_OPPONENTS)
            return problem_input(problem, "--against: the limit is %d opponents", TUNING_MAX_OPPONENTS);
        if (!(tuning->opponents[tuning->opponent_count++] = run_read(run, name, problem)))
            return false;
    }
    return true;
}

/* When the output takes the input's name, "mine#2 against mine" would not say which is which. */
static char *name_result(const char *path, const Entrant *start) {
    char *label = agent_file_label_of(path),
         *name = memory_printf("%s%s", strcmp(label, start->name) == 0 ? "tuned " : "", label);
    free(label);
    return name;
}

static bool plan(Run *run, const Arguments *arguments, Problem *problem) {
    const char *path = arguments_text(arguments, "output");
    if (!path)
        return problem_input(problem, "say where to write the tuned agent, as in -o tuned.ini");
    Tuning tuning = {.all_features = arguments_text(arguments, "all-features")};
    if (!read_numbers(run, arguments, &tuning, problem) || !enter_agents(run, arguments, &tuning, problem) ||
        !destination_check(arguments, path, problem))
        return false;
    if (runner_threads(run) > tuning.ahead)
        fprintf(stderr,
                "The search can keep only %" PRIu32 " of the %" PRIu32 " threads busy: see --ahead.\n",
                tuning.ahead, runner_threads(run));
    char *name = name_result(path, tuning.start);
    tuning.result_name = name;
    const Entrant *kept = tuning_play(run, &tuning, problem);
    free(name);
    if (!kept ||
        !planner_write_agent(run, arguments, kept, path, json_text_at(run->details, "finding"), problem))
        return false;
    json_object_set_new(run->details, "file", json_string(path));
    return true;
}

const Command tune_command = {
    .name = "tune",
    .usage = "GAME AGENT -o FILE [OPTION...]",
    .summary = "Find better weights for an agent, check them on unused seeds, and write them to a file",
    .example = "kumite tune puzzle normal -o tuned.ini",
    .least_words = 2,
    .most_words = 2,
    .flags =
        (const Flag[]){
            {"output", "FILE", "the agent file to write", .letter = 'o'},
            {"games", "N", .help = "for the whole search (default: see 'kumite list')"},
            {"decisions", "N", .help = "limit the search by decisions, for games that grow longer"},
            {"check", "N", .help = "games in the final test (default: 2000; 0: none)"},
            {"against", "AGENT", "tune to beat these, not by self-play", .repeats = true},
            {"all-features", .help = "tune every feature, not only those under [weights]"},
            {"method", "NAME", .help = "another tuner; 'kumite list' has them"},
            {"ahead", "N", .help = "seeds in play at once; raise it for over 16 cores (default: up to 32)"},
            FLAGS_OF_A_RUN,
            {}},
    .run = planner_run,
    .plan = plan,
};
