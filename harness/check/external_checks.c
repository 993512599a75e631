#include "harness/check/external_checks.h"

#include <inttypes.h>
#include <math.h>

#include "harness/external/external.h"
#include "harness/run/job.h"
#include "harness/tune/axes.h"

enum { SEEDS = 16, SYMMETRY_SEEDS = 400 };

/* In standard deviations. It is high because the lead is looked at after every match. */
static constexpr double EVIDENT_LEAD = 4;

/* One seat with other weights, or none. */
typedef struct {
    int32_t seat;
    const float *weights;
} Change;

static uint64_t seed_of(const Subject *subject, uint32_t number) {
    return job_seed(subject->seed, PURPOSE_PROBE, number);
}

static bool play(const Subject *subject, uint32_t number, Change change, MatchResult *result,
                 Problem *problem) {
    Seat seats[GAME_MAX_SEATS];
    for (int32_t seat = 0; seat < GAME_MAX_SEATS; seat++)
        seats[seat] = (Seat){subject->agent, seat == change.seat ? change.weights : nullptr, "check"};
    uint64_t seed = seed_of(subject, number);
    return external_play(subject->arena->external, seats, seed, result, problem) ||
           problem_at(problem, "seed %" PRIu64, seed);
}

static bool play_all(const Subject *subject, MatchResult results[SEEDS], Problem *problem) {
    for (uint32_t number = 0; number < SEEDS; number++)
        if (!play(subject, number, (Change){}, &results[number], problem))
            return false;
    return true;
}

/* The first part in which two answers differ, or nullptr. */
static const char *difference(const MatchResult *a, const MatchResult *b) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (a->outcome.score[seat] != b->outcome.score[seat])
            return "scores";
    return a->outcome.ticks != b->outcome.ticks ? "ticks"
           : strcmp(a->ending, b->ending) != 0  ? "ending"
           : a->hash != b->hash                 ? "hash"
                                                : nullptr;
}

static bool check_protocol(const Subject *subject, Problem *problem) {
    MatchResult results[SEEDS];
    const char *fault = nullptr;
    if (!play_all(subject, results, problem))
        return false;
    if (external_faults(subject->arena->external, &fault))
        return problem_failed(problem, "the game had to be restarted, because it %s", fault);
    if (results[0].lacks_hash)
        problem_add(problem,
                    "it gives no \"hash\", so kumite cannot tell how many of its games are distinct");
    return true;
}

static bool replay_backwards(const Subject *subject, const MatchResult first[SEEDS], const char *how,
                             Problem *problem) {
    for (uint32_t number = SEEDS; number--;) {
        MatchResult again;
        if (!play(subject, number, (Change){}, &again, problem))
            return false;
        if (difference(&first[number], &again))
            return problem_failed(problem, "seed %" PRIu64 ": its \"%s\" changed when it was played again %s",
                                  seed_of(subject, number), difference(&first[number], &again), how);
    }
    return true;
}

static bool check_determinism(const Subject *subject, Problem *problem) {
    MatchResult first[SEEDS];
    if (!play_all(subject, first, problem) ||
        !replay_backwards(subject, first,
                          "in another order; take all chance from the seed, and keep nothing "
                          "between matches",
                          problem))
        return false;
    external_end_children(subject->arena->external);
    return replay_backwards(subject, first, "by a new process; look for the order of a hash table", problem);
}

static bool check_seed_matters(const Subject *subject, Problem *problem) {
    MatchResult results[SEEDS];
    if (!play_all(subject, results, problem))
        return false;
    for (uint32_t number = 1; number < SEEDS; number++)
        if (difference(&results[0], &results[number]))
            return true;
    return problem_failed(problem,
                          "%d seeds all gave the same answer, so more games may be no more evidence%s", SEEDS,
                          results[0].lacks_hash ? "; if they did differ, a \"hash\" would show it" : "");
}

/* Tries both ends of the weight's range, from each seat in turn. */
static bool find_effect(const Subject *subject, uint32_t feature, const MatchResult usual[SEEDS], bool *found,
                        Problem *problem) {
    const Term *term = &subject->agent->features[feature];
    float weights[AGENT_MAX_FEATURES];
    for (uint32_t i = 0; i < subject->agent->feature_count; i++)
        weights[i] = (float)subject->agent->features[i].weight;
    double reach = term->weight != 0 ? AXES_EXTERNAL_REACH * fabs(term->weight) : 1;
    double ends[] = {term->ranged ? term->low : term->weight - reach,
                     term->ranged ? term->high : term->weight + reach};
    for (uint32_t number = 0; number < SEEDS && !*found; number++) {
        weights[feature] = (float)ends[number % 2];
        MatchResult changed;
        if (!play(subject, number, (Change){(int32_t)number / 2 % subject->arena->shape.seats, weights},
                  &changed, problem))
            return problem_at(problem, "with %s = %g", term->name, weights[feature]);
        *found = difference(&usual[number], &changed);
    }
    return true;
}

static bool check_weights_matter(const Subject *subject, Problem *problem) {
    MatchResult usual[SEEDS];
    if (!play_all(subject, usual, problem))
        return false;
    Problem idle = {};
    bool any_matters = false;
    for (uint32_t i = 0; i < subject->agent->feature_count; i++) {
        const Term *term = &subject->agent->features[i];
        bool matters = false;
        if (!term->fixed && !find_effect(subject, i, usual, &matters, problem))
            return false;
        if (!term->fixed && !matters)
            problem_add(&idle, "%s%s", *idle.message ? ", " : "", term->name);
        any_matters |= matters;
    }
    if (*idle.message)
        problem_failed(problem, "in %d matches each, no answer changed with: %s", SEEDS, idle.message);
    else if (!any_matters)
        problem_add(problem, "not tried: name an agent file with a weight that is not fixed");
    return any_matters || !*idle.message;
}

static bool check_symmetry(const Subject *subject, Problem *problem) {
    const Shape *shape = &subject->arena->shape;
    if (!shape->symmetric || shape->seats != 2) {
        problem_add(problem, "not tried: it is not a symmetric game of two seats");
        return true;
    }
    int wins[2] = {};
    for (uint32_t number = 0; number < SYMMETRY_SEEDS; number++) {
        MatchResult result;
        if (!play(subject, number, (Change){}, &result, problem))
            return false;
        for (int seat = 0; seat < 2; seat++)
            wins[seat] += result.outcome.rank[1 - seat] > 1;
        if (fabs((double)wins[0] - wins[1]) > EVIDENT_LEAD * sqrt(wins[0] + wins[1]))
            return problem_failed(problem,
                                  "between equal agents, seat 0 won %d matches and seat 1 won %d; leave "
                                  "\"symmetric\" out, so that each seed is played from both sides",
                                  wins[0], wins[1]);
    }
    return true;
}

const ConformanceCheck external_checks[] = {
    {"it follows the protocol", check_protocol},
    {"the same seed gives the same match", check_determinism},
    {"the seed has an effect", check_seed_matters},
    {"the weights have an effect", check_weights_matter},
    {"it is as symmetric as it says", check_symmetry},
};
const size_t external_check_count = COUNT_OF(external_checks);
