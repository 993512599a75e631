#include "agents/score.h"

#include <string.h>

#include "agents/matrix.h"

typedef float Floats __attribute__((vector_size(CHOICE_LANES * sizeof(float)), may_alias));

static uint32_t padded(uint32_t count) {
    return (count + CHOICE_LANES - 1) & ~(uint32_t)(CHOICE_LANES - 1);
}

/* Each segment overwrites the values that reach it, which leaves no branch in the loops. */
static void apply_curve(const Curve *curve, const float *restrict values, float *restrict curved,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        curved[i] = curve->y[0];
    for (uint32_t point = 1; point < curve->count; point++) {
        float left = curve->x[point - 1], right = curve->x[point];
        float start = curve->y[point - 1], end = curve->y[point], slope = (end - start) / (right - left);
        for (uint32_t i = 0; i < count; i++) {
            float along = start + (values[i] - left) * slope, before = curved[i];
            curved[i] = values[i] >= right ? end : values[i] <= left ? before : along;
        }
    }
}

float score_curve(const Curve *curve, float value) {
    float curved = value;
    if (curve && curve->count)
        apply_curve(curve, &value, &curved, 1);
    return curved;
}

/* Adds weight x curve(feature) to the sums of a scope, for each of its features in order. */
static void add_scope(Choice *choice, Scope scope, uint32_t count) {
    const Plan *plan = choice->plan;
    const Addend *addend = plan->addends + plan->first_addend[scope];
    const Addend *end = plan->addends + plan->first_addend[scope + 1];
    if (addend != end)
        choice_fill(choice, scope);
    for (; addend != end; addend++) {
        if (choice_is_off_topic(choice, addend->topics))
            continue;
        const float *values = choice->columns[addend->feature];
        if (addend->curve) {
            apply_curve(addend->curve, choice_inspect(choice, addend->feature), choice->curved,
                        padded(count));
            values = choice->curved;
        }
        float *sums = choice->sums[scope], weight = addend->weight;
        for (size_t i = 0; i < count; i += CHOICE_LANES)
            *(Floats *)(sums + i) += weight * *(const Floats *)(values + i);
    }
}

static void sum_scope(Choice *choice, Scope scope, float start) {
    uint32_t count = choice_size(choice, scope);
    float *sums = choice->sums[scope];
    for (size_t i = 0; i < count; i += CHOICE_LANES)
        *(Floats *)(sums + i) = (Floats){start, start, start, start, start, start, start, start};
    add_scope(choice, scope, count);
}

static bool blame_feature(Choice *choice, Problem *problem) {
    for (uint32_t i = 0; i < choice->plan->first_addend[SCOPE_COUNT] && !choice->faulty; i++)
        choice_inspect(choice, choice->plan->addends[i].feature);
    return choice_check(choice, problem) &&
           problem_failed(problem, "a score is too large to hold; use smaller weights");
}

static void sum_sites_and_deeds(Choice *choice) {
    choice->sums[SCOPE_DECISION][0] = 0;
    add_scope(choice, SCOPE_DECISION, 1);
    sum_scope(choice, SCOPE_SITE, choice->sums[SCOPE_DECISION][0]);
    sum_scope(choice, SCOPE_DEED, 0);
}

static bool sum_pairs(Choice *choice, Problem *problem) {
    choice_pair(choice);

    uint32_t count = choice->pairs.count, finite = true;
    const float *site_sums = choice->sums[SCOPE_SITE], *deed_sums = choice->sums[SCOPE_DEED];
    float *scores = choice->sums[SCOPE_PAIR];
    for (uint32_t pair = 0; pair < count; pair++)
        scores[pair] = site_sums[choice->pairs.site[pair]] + deed_sums[choice->pairs.deed[pair]];
    add_scope(choice, SCOPE_PAIR, count);

    for (uint32_t pair = 0; pair < padded(count); pair++) {
        float score = scores[pair];
        scores[pair] = pair < count ? score : SCORE_NONE;
        finite &= is_finite(scores[pair]);
    }
    for (uint32_t pair = 0; choice->pairs_outdated && pair < count; pair++)
        scores[pair] = choice_is_left(choice, pair) ? scores[pair] : SCORE_NONE;
    return (finite && !choice->faulty) || blame_feature(choice, problem);
}

VECTORISED bool score_choice(Choice *choice, Problem *problem) {
    sum_sites_and_deeds(choice);
    return sum_pairs(choice, problem);
}

/* An integer that sorts as the score does: the largest of some integers vectorises, and that of floats not.
 */
static int32_t sort_key(float score) {
    int32_t bits = 0;
    memcpy(&bits, &score, sizeof bits);
    return bits < 0 ? INT32_MIN - bits : bits;
}

VECTORISED uint32_t score_best(Choice *choice, Random *random) {
    const float *scores = choice->sums[SCOPE_PAIR];
    uint32_t count = choice->pairs.count, tie_count = 0;
    int32_t best = INT32_MIN;
    for (uint32_t pair = 0; pair < padded(count); pair++)
        best = sort_key(scores[pair]) > best ? sort_key(scores[pair]) : best;
    for (uint32_t pair = 0; pair < count; pair++) {
        choice->ties[tie_count] = pair;
        tie_count += sort_key(scores[pair]) == best;
    }
    return choice->ties[random_below(random, tie_count)];
}

VECTORISED bool score_pick(Choice *choice, Random *random, Pick *pick, Problem *problem) {
    sum_sites_and_deeds(choice);
    const uint32_t *first_addend = choice->plan->first_addend;
    bool needs_pairs = choice->paired || first_addend[SCOPE_PAIR] != first_addend[SCOPE_COUNT];
    if (!needs_pairs && !choice->faulty && matrix_pick(choice, random, pick))
        return true;
    if (!sum_pairs(choice, problem))
        return false;
    uint32_t best = score_best(choice, random);
    *pick = (Pick){choice_move(choice, best), choice->sums[SCOPE_PAIR][best]};
    return true;
}

float score_gains(const Choice *choice, uint32_t pair) {
    const Plan *plan = choice->plan;
    float sum = 0;
    for (const Addend *addend = plan->addends; addend != plan->addends + plan->first_addend[SCOPE_COUNT];
         addend++)
        if (addend->gain)
            sum += addend->weight * score_curve(addend->curve, choice_value(choice, addend->feature, pair));
    return sum;
}
