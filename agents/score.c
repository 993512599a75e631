#include "agents/score.h"

#include <string.h>

#include "games/base/bounds.h"

enum { LANES = 8 };

/* Loops run over whole vectors, into the padding that every column has, so that they need no tail. */
static uint32_t padded(uint32_t count) {
    return (count + LANES - 1) & ~(uint32_t)(LANES - 1);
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
            choice_inspect(choice, addend->feature);
            apply_curve(addend->curve, choice_column(choice, addend->feature), choice->curved, count);
            values = choice->curved;
        }
        float *sums = choice->sums[scope], weight = addend->weight;
#pragma GCC ivdep
        for (uint32_t i = 0; i < count; i++)
            sums[i] += weight * values[i];
    }
}

static void sum_scope(Choice *choice, Scope scope, float start) {
    uint32_t count = padded(choice_size(choice, scope));
    float *sums = choice->sums[scope];
    for (uint32_t i = 0; i < count; i++)
        sums[i] = start;
    add_scope(choice, scope, count);
}

static bool blame_feature(Choice *choice, Problem *problem) {
    for (uint32_t i = 0; i < choice->plan->first_addend[SCOPE_COUNT] && !choice->faulty; i++)
        choice_inspect(choice, choice->plan->addends[i].feature);
    return choice_check(choice, problem) &&
           problem_failed(problem, "a score is too large to hold; use smaller weights");
}

static bool all_finite(const float *values, uint32_t count) {
    uint32_t finite = true;
    for (uint32_t i = 0; i < count; i++)
        finite &= is_finite(values[i]);
    return finite;
}

static void keep_larger(float *tops, const float *values, int count) {
#pragma GCC unroll 1
    for (int i = 0; i < count; i++)
        tops[i] = most(tops[i], values[i]);
}

/* The highest sum of the sites in a row of `legal`. */
static float best_site(const float *site_sums, const uint64_t *row, uint32_t words) {
    float tops[32];
    for (int i = 0; i < 32; i++)
        tops[i] = SCORE_NONE;
    for (uint32_t half = 0; half < 2 * words; half++, site_sums += 32) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)row + half * sizeof bits, sizeof bits);
        for (int i = 0; i < 32; i++) {
            float sum = site_sums[i];
            tops[i] = most(tops[i], bits & CHOICE_BITS[i] ? sum : SCORE_NONE);
        }
    }
    keep_larger(tops, tops + 16, 16);
    keep_larger(tops, tops + 8, 8);
    keep_larger(tops, tops + 4, 4);
    return most(most(tops[0], tops[1]), most(tops[2], tops[3]));
}

/* With no feature of a pair in the score, each deed is weighed against all of its sites at once, straight
   from the matrix. Only the deeds that tie for the best are left to be enumerated. */
static void keep_best_deeds(Choice *choice) {
    const Candidates *candidates = &choice->candidates;
    const float *site_sums = choice->sums[SCOPE_SITE], *deed_sums = choice->sums[SCOPE_DEED];
    if (!all_finite(site_sums, candidates->site_count) || !all_finite(deed_sums, candidates->deed_count))
        return;
    uint32_t words = candidates_words(candidates);
    float *scores = choice->sums[SCOPE_PAIR], best = SCORE_NONE;
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++) {
        scores[deed] = best_site(site_sums, candidates_row(candidates, deed), words) + deed_sums[deed];
        best = most(best, scores[deed]);
    }
    for (uint32_t word = 0; word < words; word++)
        for (uint32_t deed = 0; deed < candidates->deed_count; deed++)
            candidates_row(candidates, deed)[word] &= -(uint64_t)(scores[deed] == best);
}

VECTORISED bool score_choice(Choice *choice, bool best_only, Problem *problem) {
    choice->sums[SCOPE_DECISION][0] = 0;
    add_scope(choice, SCOPE_DECISION, 1);
    sum_scope(choice, SCOPE_SITE, choice->sums[SCOPE_DECISION][0]);
    sum_scope(choice, SCOPE_DEED, 0);
    const uint32_t *first_addend = choice->plan->first_addend;
    if (best_only && !choice->paired && first_addend[SCOPE_PAIR] == first_addend[SCOPE_COUNT])
        keep_best_deeds(choice);
    choice_pair(choice);

    uint32_t count = choice->pairs.count, finite = true;
    const float *site_sums = choice->sums[SCOPE_SITE], *deed_sums = choice->sums[SCOPE_DEED];
    float *scores = choice->sums[SCOPE_PAIR];
    for (uint32_t pair = 0; pair < count; pair++)
        scores[pair] = site_sums[choice->pairs.site[pair]] + deed_sums[choice->pairs.deed[pair]];
    add_scope(choice, SCOPE_PAIR, padded(count));

    for (uint32_t pair = 0; pair < padded(count); pair++) {
        float score = scores[pair];
        scores[pair] = pair < count ? score : SCORE_NONE;
        finite &= is_finite(scores[pair]);
    }
    for (uint32_t pair = 0; choice->pairs_outdated && pair < count; pair++)
        scores[pair] = choice_is_left(choice, pair) ? scores[pair] : SCORE_NONE;
    return (finite && !choice->faulty) || blame_feature(choice, problem);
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

float score_gains(const Choice *choice, uint32_t pair) {
    const Plan *plan = choice->plan;
    float sum = 0;
    for (const Addend *addend = plan->addends; addend != plan->addends + plan->first_addend[SCOPE_COUNT];
         addend++)
        if (addend->gain)
            sum += addend->weight * score_curve(addend->curve, choice_value(choice, addend->feature, pair));
    return sum;
}
