#include "agents/score.h"

#include <string.h>

#include "agents/matrix.h"

typedef float Floats __attribute__((vector_size(CHOICE_LANES * sizeof(float)), may_alias));

enum { BLOCK_VECTORS = 64 / CHOICE_LANES }; /* every column has room for whole blocks */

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

/* Adds weight x curve(feature) to some vectors of a scope's sums, for each of its features in order. */
static void add_vectors(Choice *choice, Scope scope, uint32_t first, uint32_t count) {
    const Plan *plan = choice->plan;
    Floats *stored = (Floats *)(choice->sums[scope] + first), sums[BLOCK_VECTORS];
    for (uint32_t i = 0; i < count; i++)
        sums[i] = stored[i];
    const Addend *end = plan->addends + plan->first_addend[scope + 1];
    for (const Addend *addend = plan->addends + plan->first_addend[scope]; addend != end; addend++) {
        if (choice_is_off_topic(choice, addend->topics))
            continue;
        const float *values = choice->columns[addend->feature] + first;
        if (addend->curve) {
            if (first == 0) /* the whole column, once */
                choice_inspect(choice, addend->feature);
            apply_curve(addend->curve, choice_column(choice, addend->feature) + first, choice->curved,
                        count * CHOICE_LANES);
            values = choice->curved;
        }
        for (uint32_t i = 0; i < count; i++)
            sums[i] += addend->weight * ((const Floats *)values)[i];
    }
    for (uint32_t i = 0; i < count; i++)
        stored[i] = sums[i];
}

/* With a constant number of vectors, the sums stay in registers. */
static void add_scope(Choice *choice, Scope scope) {
    if (choice->plan->first_addend[scope] == choice->plan->first_addend[scope + 1])
        return;
    choice_fill(choice, scope);
    uint32_t count = choice_size(choice, scope);
    if (count <= 2 * CHOICE_LANES)
        add_vectors(choice, scope, 0, 2);
    else
        for (uint32_t first = 0; first < count; first += BLOCK_VECTORS * CHOICE_LANES)
            add_vectors(choice, scope, first, BLOCK_VECTORS);
}

static void sum_scope(Choice *choice, Scope scope, float start) {
    Floats *sums = (Floats *)choice->sums[scope];
    for (uint32_t first = 0, count = choice_size(choice, scope); first < count;
         first += BLOCK_VECTORS * CHOICE_LANES)
        for (uint32_t i = 0; i < BLOCK_VECTORS; i++)
            *sums++ = (Floats){start, start, start, start, start, start, start, start};
    add_scope(choice, scope);
}

/* A score is not finite: finds the feature that made it so, if there is one. Returns false. */
static bool blame_feature(Choice *choice, Problem *problem) {
    for (uint32_t i = 0; i < choice->plan->first_addend[SCOPE_COUNT] && !choice->faulty; i++)
        choice_inspect(choice, choice->plan->addends[i].feature);
    return choice_check(choice, problem) &&
           problem_failed(problem, "a score is too large to hold; use smaller weights");
}

static void sum_sites_and_deeds(Choice *choice) {
    choice->sums[SCOPE_DECISION][0] = 0;
    add_scope(choice, SCOPE_DECISION);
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
    add_scope(choice, SCOPE_PAIR);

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

/* An integer that sorts as the score does. A search for the largest vectorises over these, but not floats. */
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
