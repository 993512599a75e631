#include "harness/tune/tuning.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/run/series.h"
#include "harness/summary/summary.h"
#include "harness/tune/search.h"
#include "harness/tune/verdict.h"

/* The curve measures every fifth checkpoint but the last, with a twentieth of the budget between them. */
enum {
    CURVE_STRIDE = 5,
    CURVE_POINTS = SEARCH_CHECKPOINTS / CURVE_STRIDE - 1,
    CURVE_SHARE = 20,
    CURVE_LEAST_SAMPLES = 10
};

static constexpr double NEAR_BOUND = 0.9;

typedef struct {
    Run *run;
    const Tuning *tuning;
    Spread spreads[AGENT_MAX_FEATURES];
    Probed probed;
    Axes axes;
    Search search;
    uint64_t curve_samples; /* for each point */
} Work;

static void describe_axes(const Work *work) {
    json_t *list = json_array();
    for (const Axis *axis = work->axes.items; axis != work->axes.items + work->axes.tuned_count; axis++)
        json_array_append_new(list, json_pack("{sssfsfsfso}", "name", axis->term->name, "start",
                                              axis->term->weight, "low", axis->low, "high", axis->high,
                                              "spread", json_figure(axis->spread)));
    json_object_set_new(work->run->details, "axes", list);
}

static void note_idle_weights(const Work *work) {
    for (const Axis *axis = work->axes.items; axis != work->axes.items + work->axes.count; axis++) {
        /* What is the same for every move of a decision still tells the ends of two lines apart. */
        bool tells_lines_apart = work->tuning->start->agent->depth > 1 && axis->term->feature &&
                                 axis->term->feature->scope == SCOPE_DECISION;
        if (axis->spread == 0 && !axis->term->fixed && !tells_lines_apart)
            run_note(work->run, "%s seems to do nothing: in the sample games it never told two moves apart.",
                     axis->term->name);
    }
}

static bool lay_out_axes(Work *work, Problem *problem) {
    const Entrant *start = work->tuning->start;
    if (work->run->arena.external)
        return axes_choose_external(&work->axes, start->agent, problem) ||
               problem_at(problem, "%s", start->name);
    if (!spread_measure(&work->run->arena, start->agent, work->run->seed, work->spreads, &work->probed,
                        problem))
        return false;
    axes_choose(&work->axes, start->agent, work->spreads, work->tuning->all_features);
    return true;
}

static bool choose_axes(Work *work, Problem *problem) {
    const Entrant *start = work->tuning->start;
    if (start->agent->noise >= 1)
        return problem_input(problem, "%s plays at random (noise = 1), so no weight can matter", start->name);
    if (!lay_out_axes(work, problem))
        return false;
    if (work->axes.tuned_count == 0)
        return problem_input(
            problem, "%s has no weight to tune; add some that are not 'fixed' under [weights]%s", start->name,
            work->run->arena.external || work->tuning->all_features ? "" : ", or use --all-features");
    note_idle_weights(work);
    describe_axes(work);
    return true;
}

static void describe_spending(Run *run, const Budget *budget, uint32_t matches) {
    json_object_set_new(run->details, "decisions", json_integer((json_int_t)budget->spent));
    run_note(run, "The search took %" PRIu64 " decisions, in %" PRIu64 " games.", budget->spent,
             budget->samples_played * matches);
    if (budget->samples_cut)
        run_note(run, "It cut %" PRIu64 " of them short at %" PRIu64 " decisions, with the score so far.%s",
                 budget->samples_cut, budget->cut,
                 2 * budget->samples_cut > budget->samples_played
                     ? " So it tuned mainly for the opening: raise --decisions, or lower --ahead."
                     : "");
}

/* Sets the curve's samples aside, and returns those that are left for the search. */
static uint64_t share_out_samples(Work *work) {
    const Tuning *tuning = work->tuning;
    const Shape *shape = &work->run->arena.shape;
    /* In a solo game the start plays the curve's seeds too. */
    uint64_t samples = job_samples(shape, tuning->games), curve_players = CURVE_POINTS + (shape->seats == 1);
    work->curve_samples = samples / CURVE_SHARE / curve_players;
    /* Its games are whole ones by good agents, which a budget in decisions could not pay for. */
    if (work->curve_samples < CURVE_LEAST_SAMPLES || tuning->decisions)
        work->curve_samples = 0;
    return samples - work->curve_samples * curve_players;
}

static bool search(Work *work, Problem *problem) {
    const Tuning *tuning = work->tuning;
    const Shape *shape = &work->run->arena.shape;
    uint64_t samples = share_out_samples(work);
    work->search = (Search){.start = tuning->start,
                            .opponents = tuning->opponents,
                            .opponent_count = tuning->opponent_count,
                            .axes = &work->axes,
                            .method = tuning->method,
                            .ahead = tuning->ahead,
                            .budget = {.samples = samples}};
    if (!tuning->decisions)
        return search_play(work->run, &work->search, problem);
    Budget *budget = &work->search.budget;
    if (!budget_limit(budget, tuning->decisions, work->probed, shape, tuning->ahead, problem) ||
        !search_play(work->run, &work->search, problem))
        return false;
    describe_spending(work->run, budget, job_matches(shape));
    return true;
}

/* Enters the tuner's answer at a checkpoint as an agent of the run. */
static const Entrant *enter_checkpoint(Work *work, const Checkpoint *checkpoint, const char *name,
                                       Problem *problem) {
    double weights[TUNER_MAX_WEIGHTS];
    axes_present(&work->axes, checkpoint->point, weights);
    AgentFile *file = agent_file_copy(work->tuning->start->file);
    for (uint32_t i = 0; i < work->axes.tuned_count; i++)
        if (!agent_file_set_weight(file, work->axes.items[i].term->name, weights[i], problem)) {
            agent_file_destroy(file);
            return nullptr;
        }
    return run_enter(work->run, entrant_of_file(work->run->arena.game, file, name, problem));
}

static int64_t meet_start(Work *work, Role role, const Entrant *entrant, const Checkpoint *checkpoint) {
    return run_add_contest(work->run, role, entrant, work->tuning->start,
                           json_pack("{sI}", "games", (json_int_t)checkpoint->games));
}

static bool measure_curve(Work *work, Problem *problem) {
    if (work->curve_samples == 0)
        return true;
    int64_t first = (int64_t)work->run->contest_count;
    for (uint32_t point = 1; point <= CURVE_POINTS; point++) {
        const Checkpoint *checkpoint = &work->search.path[point * CURVE_STRIDE];
        char *name = memory_printf("after %s", phrase_count((int64_t)checkpoint->games, "game").text);
        const Entrant *entrant = enter_checkpoint(work, checkpoint, name, problem);
        free(name);
        if (!entrant)
            return false;
        meet_start(work, ROLE_CURVE, entrant, checkpoint);
    }
    Series series = {.activity = "measuring",
                     .purpose = PURPOSE_PROBE,
                     .games = work->curve_samples * job_matches(&work->run->arena.shape)};
    return series_play(work->run, first, &series, problem);
}

/* Tuned against the start; then each of the two against each opponent, all on the same seeds. */
static bool check(Work *work, const Entrant *tuned, Verdict *verdict, Problem *problem) {
    const Tuning *tuning = work->tuning;
    *verdict = VERDICT_UNCHECKED;
    if (tuning->check_games == 0)
        return run_store(work->run, problem);
    int64_t first = meet_start(work, ROLE_CHECK, tuned, &work->search.path[SEARCH_CHECKPOINTS]);
    for (size_t i = 0; i < tuning->opponent_count; i++) {
        run_add_contest(work->run, ROLE_CHECK, tuned, tuning->opponents[i], nullptr);
        run_add_contest(work->run, ROLE_CHECK, tuning->start, tuning->opponents[i], nullptr);
    }
    Series series = {.activity = "checking", .purpose = PURPOSE_CHECK, .games = tuning->check_games};
    json_t *summary = nullptr;
    if (!series_play(work->run, first, &series, problem) || !(summary = summary_of_run(work->run, problem)))
        return false;
    *verdict = verdict_reach(work->run, json_object_get(summary, "pairings"));
    json_decref(summary);
    return true;
}

/* A range of the user's may be what holds a weight back. One that was chosen here is also reached when all
   the weights merely grow together, so those get one line between them. */
static void note_bounds(const Work *work) {
    char *others = memory_printf("%s", "");
    for (uint32_t i = 0; i < work->axes.tuned_count; i++) {
        const Axis *axis = &work->axes.items[i];
        double coordinate = work->search.path[SEARCH_CHECKPOINTS].point[i];
        if (fabs(coordinate) > NEAR_BOUND && axis->term->ranged)
            run_note(work->run, "%s ended at the %s of its range (%g to %g): a wider one may do better.",
                     axis->term->name, coordinate > 0 ? "top" : "bottom", axis->low, axis->high);
        else if (fabs(coordinate) > NEAR_BOUND)
            text_append(&others, "%s%s", *others ? ", " : "", axis->term->name);
    }
    if (*others)
        run_note(work->run,
                 "Ended at the bound of a default range: %s. Tuning the result again starts from new ranges.",
                 others);
    free(others);
}

static bool has_moved(const Work *work, const Entrant *tuned) {
    for (const Axis *axis = work->axes.items; axis != work->axes.items + work->axes.tuned_count; axis++)
        if ((float)tuned->agent->features[axis->feature].weight != (float)axis->term->weight)
            return true;
    return false;
}

/* Records the last word on the tuning, and returns the agent to keep. */
static const Entrant *conclude(const Work *work, const Entrant *tuned, Verdict verdict) {
    if (verdict == VERDICT_UNCHECKED)
        json_object_set_new(work->run->details, "finding",
                            json_sprintf("Not checked: nothing says yet that %s is better than %s.",
                                         tuned->name, work->tuning->start->name));
    /* The check was then of an agent against itself, and any lead in it is luck. */
    if (!has_moved(work, tuned)) {
        verdict = verdict == VERDICT_UNCHECKED ? verdict : VERDICT_UNCLEAR;
        json_object_set_new(work->run->details, "finding",
                            json_string("No gain: the search ended on the weights that it started with. Give "
                                        "it more games, or more weights to tune."));
    }
    const Entrant *kept = verdict == VERDICT_WORSE ? work->tuning->start : tuned;
    json_object_set_new(work->run->details, "verdict", json_string(verdict_names[verdict]));
    json_object_set_new(work->run->details, "weights", json_of_weights(kept->agent));
    return kept;
}

static const Entrant *play(Work *work, Problem *problem) {
    if (!choose_axes(work, problem) || !search(work, problem) || !measure_curve(work, problem))
        return nullptr;
    note_bounds(work);
    const Entrant *tuned =
        enter_checkpoint(work, &work->search.path[SEARCH_CHECKPOINTS], work->tuning->result_name, problem);
    Verdict verdict;
    return tuned && check(work, tuned, &verdict, problem) ? conclude(work, tuned, verdict) : nullptr;
}

const Entrant *tuning_play(Run *run, const Tuning *tuning, Problem *problem) {
    Work *work = memory_zeroed(1, sizeof *work);
    work->run = run;
    work->tuning = tuning;
    json_object_set_new(run->details, "method", json_string(names_at(tuner_methods(), tuning->method)));
    json_object_set_new(run->details, "ahead", json_integer(tuning->ahead));
    json_object_set_new(run->details, "check", json_null());
    const Entrant *kept = play(work, problem);
    free(work);
    return kept;
}
