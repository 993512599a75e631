#include <inttypes.h>
#include <string.h>

#include "games/base/bounds.h"
#include "harness/cli/planner.h"
#include "harness/print/phrase.h"
#include "harness/sweep/sweep.h"

/* By default a point gets a share of what a whole tuning gets, which is more in a quicker game. */
enum { LEAST_DEFAULT_GAMES = 400, POINTS_PER_TUNING = 25, CHECK_MULTIPLE = 2 };

static bool read_factors(Design *design, const Agent *agent, const Arguments *arguments, size_t samples,
                         Problem *problem) {
    for (const char *text = nullptr; (text = arguments_nth(arguments, "vary", design->factor_count));) {
        if (design->factor_count == DESIGN_MAX_VARIED)
            return problem_input(problem, "--vary: the limit is %d factors", DESIGN_MAX_VARIED);
        Factor *factor = &design->factors[design->factor_count++];
        if (!factor_init(factor, agent, text, samples, problem))
            return problem_at(problem, "--vary %.200s", text);
        for (const Factor *earlier = design->factors; earlier != factor; earlier++)
            if (strcmp(earlier->name, factor->name) == 0)
                return problem_input(problem, "--vary: %s is varied twice", factor->name);
    }
    return true;
}

static bool choose_ablation(Design *design, const Entrant *start, Problem *problem) {
    design->kind = DESIGN_ABLATION;
    for (uint32_t i = 0; i < start->agent->feature_count; i++)
        if (start->agent->features[i].weight != 0)
            design->factors[design->factor_count++] = factor_of_zero(&start->agent->features[i]);
    return design->factor_count > 0 ||
           problem_input(problem, "--ablate: %s has no weight that is not 0 already", start->name);
}

static bool check_size(double points, uint64_t games, Problem *problem) {
    return (points <= DESIGN_MAX_POINTS && points * (double)games <= PLANNER_MAX_GAMES) ||
           problem_input(
               problem,
               "this sweep is too large: %.15g points of %" PRIu64 " games are %.15g games, and the "
               "limits are %d points and %d games; try larger steps, --samples 200 or fewer --games",
               points, games, points * (double)games, DESIGN_MAX_POINTS, PLANNER_MAX_GAMES);
}

static bool read_design(Run *run, const Arguments *arguments, Sweep *sweep, Problem *problem) {
    Design *design = &sweep->design;
    bool ablates = arguments_text(arguments, "ablate"), varies = arguments_text(arguments, "vary");
    int64_t samples = 0;
    if (ablates == varies)
        return problem_input(problem, "give either --vary NAME=LO..HI:STEP or --ablate");
    if (!arguments_whole(arguments, "samples", 1, INT32_MAX, &samples, problem))
        return false;
    if (ablates && samples)
        return problem_input(problem, "--samples goes with --vary, not with --ablate");
    if (!(ablates ? choose_ablation(design, sweep->start, problem)
                  : read_factors(design, sweep->start->agent, arguments, (size_t)samples, problem)))
        return false;

    double points = ablates ? (double)design->factor_count : design_grid_size(design);
    if (samples && (double)samples < points) {
        design->kind = DESIGN_SAMPLES;
        points = (double)samples;
    } else if ((double)samples > points) {
        run_note(run, "The grid has only %s, so the sweep takes them all.",
                 phrase_count((int64_t)points, "point").text);
    }
    if (!check_size(points, sweep->games, problem))
        return false;
    design_lay_out(design, (size_t)points, run->seed);
    return true;
}

static bool read_games(const Run *run, const Arguments *arguments, Sweep *sweep, Problem *problem) {
    int64_t games = most(run->arena.game->tuning_games / POINTS_PER_TUNING, LEAST_DEFAULT_GAMES);
    if (!arguments_whole(arguments, "games", 1, PLANNER_MAX_GAMES, &games, problem))
        return false;
    int64_t check = least(CHECK_MULTIPLE * games, PLANNER_MAX_GAMES);
    if (!arguments_whole(arguments, "check", 0, PLANNER_MAX_GAMES, &check, problem))
        return false;
    sweep->games = (uint64_t)games;
    sweep->check_games = (uint64_t)check;
    return true;
}

static bool enter_agents(Run *run, const Arguments *arguments, Sweep *sweep, Problem *problem) {
    const char *opponent = arguments_text(arguments, "against");
    if (!(sweep->start = run_read(run, arguments->words[1], problem)))
        return false;
    if (opponent && run->arena.shape.seats == 1)
        return problem_input(problem, "--against: a solo game has no opponent");
    return !opponent || strcmp(opponent, arguments->words[1]) == 0 ||
           (sweep->opponent = run_read(run, opponent, problem));
}

static bool plan(Run *run, const Arguments *arguments, Problem *problem) {
    Sweep sweep = {};
    bool played = read_games(run, arguments, &sweep, problem) &&
                  enter_agents(run, arguments, &sweep, problem) &&
                  read_design(run, arguments, &sweep, problem) && sweep_play(run, &sweep, problem);
    design_destroy(&sweep.design);
    return played;
}

const Command sweep_command = {
    .name = "sweep",
    .usage = "GAME AGENT (--vary NAME=LO..HI:STEP... [--samples N] | --ablate) [OPTION...]",
    .summary = "Measure how the score changes with weights or options, or what each weight is worth",
    .example = "kumite sweep puzzle normal --vary calculations=-200..200:50",
    .least_words = 2,
    .most_words = 2,
    .flags =
        (const Flag[]){
            {"vary", "NAME=VALUES",
             "a weight, search.KEY, options.KEY or game.KEY, over LO..HI:STEP or A,B,C", .repeats = true},
            {"samples", "N", .help = "play only so many points, spread evenly over the grid"},
            {"ablate", .help = "set each weight to 0 in turn, and rank them by what that costs"},
            {"games", "N", .help = "for each point (default: 400, or more in a quick game)"},
            {"against", "AGENT", .help = "the opponent (default: the unchanged agent)"},
            {"check", "N", .help = "games to test the best point again (default: twice --games; 0: none)"},
            FLAGS_OF_A_RUN,
            {}},
    .run = planner_run,
    .plan = plan,
};
