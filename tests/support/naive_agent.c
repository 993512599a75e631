#include "tests/support/naive_agent.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

static bool passes(const Choice *choice, const Test *test, uint32_t pair, float extreme) {
    float value = choice_value(choice, test->feature, pair);
    float bound = test->value;
    const bool answers[] = {(value < bound),  (value <= bound), (value == bound),   (value != bound),
                            (value >= bound), (value > bound),  (value == extreme), (value == extreme)};
    return answers[test->comparison];
}

static bool apply(const Choice *choice, const Rule *rule, bool *left) {
    for (uint32_t i = 0; i < rule->when_count; i++)
        if (!passes(choice, &rule->when[i], 0, 0))
            return false;
    float extreme = NAN;
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++)
        if (left[pair])
            extreme = (rule->keep[0].comparison == LOWEST ? fminf : fmaxf)(
                extreme, choice_value(choice, rule->keep[0].feature, pair));
    bool *kept = memory_zeroed(choice->pairs.count, sizeof *kept), any = false;
    for (uint32_t pair = 0; pair < choice->pairs.count; pair++) {
        kept[pair] = left[pair];
        for (uint32_t i = 0; i < rule->keep_count; i++)
            kept[pair] &= passes(choice, &rule->keep[i], pair, extreme);
        any |= kept[pair];
    }
    if (any)
        memcpy(left, kept, choice->pairs.count * sizeof *kept);
    free(kept);
    return any;
}

static double curved(const Curve *curve, double value) {
    if (curve->count == 0)
        return value;
    if (value <= curve->x[0])
        return curve->y[0];
    for (uint32_t i = 1; i < curve->count; i++)
        if (value <= curve->x[i])
            return curve->y[i - 1] + (curve->y[i] - curve->y[i - 1]) * (value - curve->x[i - 1]) /
                                         (curve->x[i] - curve->x[i - 1]);
    return curve->y[curve->count - 1];
}

/* `slack` grows by as much as a sum of floats may be off. */
static double score_of(const Choice *choice, uint32_t pair, double *slack) {
    const Agent *agent = choice->plan->agent;
    double sum = 0, size = 0;
    for (uint32_t i = 0; i < agent->feature_count; i++) {
        double part =
            agent->features[i].weight * curved(&agent->features[i].curve, choice_value(choice, i, pair));
        sum += part;
        size += fabs(part);
    }
    *slack = fmax(*slack, size * 1e-5);
    return sum;
}

static bool allows(const Choice *surveyed, Move move, bool by_score) {
    const Agent *agent = surveyed->plan->agent;
    bool follow_up = surveyed->decision.follow_up, applied = false;
    bool *left = memset(memory_zeroed(surveyed->pairs.count, sizeof *left), true, surveyed->pairs.count);
    for (uint32_t i = 0; !follow_up && i < agent->filters.count; i++)
        apply(surveyed, &agent->filters.items[i], left);
    Rules rules = follow_up ? agent->skills : agent->gambits;
    for (uint32_t i = 0; !applied && i < rules.count; i++)
        applied = apply(surveyed, &rules.items[i], left);

    double best = -INFINITY, own = NAN, slack = 0;
    for (uint32_t pair = 0; pair < (follow_up && !applied ? 1 : surveyed->pairs.count); pair++) {
        double score = left[pair] ? score_of(surveyed, pair, &slack) : NAN;
        best = fmax(best, score);
        if (choice_move(surveyed, pair).site == move.site && choice_move(surveyed, pair).deed == move.deed)
            own = score;
    }
    free(left);
    return by_score ? own >= best - slack : !isnan(own);
}

bool naive_agent_inspect(Walk *walk, Problem *problem) {
    const Agent *agent = walk->subject->agent;
    Player *player = &walk->twin.players[walk->decision.seat];
    Move move;
    if (!survey_take(&walk->surveys[0], walk->match.state, walk->decision, problem) ||
        !player_decide(player, walk->match.state, walk->decision, &move, problem))
        return false;
    bool by_score = agent->depth == 1 && !player->was_at_random;
    return allows(&walk->surveys[0].choice, move, by_score) ||
           problem_failed(problem, "the naive agent would not make this move");
}
