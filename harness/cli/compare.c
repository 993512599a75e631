#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "harness/cli/planner.h"
#include "harness/run/series.h"
#include "harness/stats/ratings.h"
#include "harness/stats/sprt.h"

enum { LEVELS = 4, DEFAULT_GAMES = 2000, DEFAULT_SEQUENTIAL_GAMES = 200000 };

static bool read_bounds(Run *run, const char *text, Series *series, Problem *problem) {
    char *first = memory_printf("%s", text), *second = first;
    strsep(&second, ",");
    if (!second)
        problem_input(problem, "write two Elo figures, as in 0,10");
    bool read = second && number_parse_within(first, -SPRT_MAX_ELO, SPRT_MAX_ELO, &series->elo0, problem) &&
                number_parse_within(second + strspn(second, " "), -SPRT_MAX_ELO, SPRT_MAX_ELO, &series->elo1,
                                    problem);
    free(first);
    if (read && series->elo0 >= series->elo1)
        read = problem_input(problem, "the first bound must be below the second");
    if (read && run->arena.shape.seats == 1)
        read = problem_input(problem, "a solo game is compared by mean score, which has no Elo to test");
    if (!read)
        return problem_at(problem, "--sprt");
    series->sequential = true;
    json_object_set_new(run->details, "sprt",
                        json_pack("{sfsf}", "elo0", series->elo0, "elo1", series->elo1));
    return true;
}

/* The presets from easy to expert, which come first in their list. */
static bool enter_levels(Run *run, Problem *problem) {
    const char **presets = agent_file_presets(run->arena.game->name);
    bool entered = *presets || problem_input(problem, "%s has no presets; name the agent files to compare",
                                             run->arena.external ? "an external game" : "a plugin's game");
    for (size_t i = 0; entered && i < LEVELS && presets[i]; i++)
        entered = run_read(run, presets[i], problem);
    free(presets);
    return entered;
}

/* Enters the agents, and says how many of them come first: those play each other, unless there are more. */
static bool enter_agents(Run *run, const Arguments *arguments, size_t *first_count, Problem *problem) {
    size_t named = arguments->word_count - 1;
    for (size_t i = 0; i < named; i++)
        if (!run_read(run, arguments->words[i + 1], problem))
            return false;
    bool has_opponents = arguments_text(arguments, "against");
    bool needs_levels = named == 0 || (named == 1 && !has_opponents && run->arena.shape.seats > 1);
    if (needs_levels && !enter_levels(run, problem))
        return false;
    *first_count = named ? named : run->entrant_count;
    const char *opponent = nullptr;
    for (size_t i = 0; (opponent = arguments_nth(arguments, "against", i)); i++)
        if (!run_read(run, opponent, problem))
            return false;
    return run->entrant_count <= RATINGS_MAX_AGENTS ||
           problem_input(problem, "%zu agents are too many; the limit is %d", run->entrant_count,
                         RATINGS_MAX_AGENTS);
}

static bool plan(Run *run, const Arguments *arguments, Problem *problem) {
    Series series = {.activity = "comparing", .purpose = PURPOSE_COMPARE};
    const char *bounds = arguments_text(arguments, "sprt");
    int64_t games = bounds ? DEFAULT_SEQUENTIAL_GAMES : DEFAULT_GAMES;
    size_t first_count = 0;
    if (!arguments_whole(arguments, "games", 1, PLANNER_MAX_GAMES, &games, problem) ||
        (bounds && !read_bounds(run, bounds, &series, problem)) ||
        !enter_agents(run, arguments, &first_count, problem))
        return false;
    series.games = (uint64_t)games;

    for (size_t a = 0; a < first_count; a++)
        for (size_t b = first_count < run->entrant_count ? first_count : a + 1; b < run->entrant_count; b++)
            run_add_contest(run, ROLE_PAIRING, run->entrants[a], run->entrants[b], nullptr);
    if (run->contest_count == 0)
        run_add_contest(run, ROLE_PAIRING, run->entrants[0], nullptr, nullptr);
    return series_play(run, 0, &series, problem);
}

const Command compare_command = {
    .name = "compare",
    .usage = "GAME [AGENT...] [OPTION...]",
    .summary = "Play agents against each other (with none, the four levels; with one, against them)",
    .example = "kumite compare puzzle normal my-agent.ini --games 5000",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .flags =
        (const Flag[]){
            {"games", "N", .help = "for each pairing (default: 2000; with --sprt, at most 200000)"},
            {"against", "AGENT", "play only against these, not against each other", .repeats = true},
            {"sprt", "ELO0,ELO1", .help = "stop each pairing once it is clear which figure is nearer"},
            FLAGS_OF_A_RUN,
            {}},
    .run = planner_run,
    .plan = plan,
};
