/* Tests on sites and deeds are bit masks over the matrix of legal pairs. Pairs are enumerated only when a
   test needs a feature of theirs, so earlier rules save that work. */
#include "agents/narrow.h"

#include <float.h>
#include <string.h>

/* Every comparison asks whether a value is inside, or outside, a closed interval: `< 3` is outside of 3 and
   up. For EQUAL, LOWEST and HIGHEST, the interval is a single value. */
typedef struct {
    float low, high;
    bool outside;
} Interval;

static Interval interval_of(Comparison comparison, float value) {
    bool open_below = comparison == LESS_OR_EQUAL || comparison == GREATER;
    bool open_above = comparison == GREATER_OR_EQUAL || comparison == LESS;
    return (Interval){.low = open_below ? -FLT_MAX : value,
                      .high = open_above ? FLT_MAX : value,
                      .outside = comparison == LESS || comparison == NOT_EQUAL || comparison == GREATER};
}

static bool is_inside(float value, Interval interval) {
    return (value >= interval.low) & (value <= interval.high);
}

/* A bit for each of 32 values. */
static uint64_t bits_inside(const float *values, Interval interval) {
    uint32_t bits = 0;
    for (int i = 0; i < 32; i++)
        bits |= CHOICE_BITS[i] & -(uint32_t)is_inside(values[i], interval);
    return bits;
}

static bool has_bit(const uint64_t *mask, uint32_t index) {
    return mask[index / 64] >> index % 64 & 1;
}

static const float *column_of(Choice *choice, uint32_t feature) {
    choice_fill(choice, plan_scope(choice->plan, feature));
    return choice_inspect(choice, feature);
}

/* Whether a site, deed or pair is in any pair that is left. */
static bool is_in_play(const Choice *choice, Scope scope, uint32_t item) {
    const Candidates *candidates = &choice->candidates;
    uint64_t found = scope == SCOPE_DECISION || (scope == SCOPE_PAIR && choice_is_left(choice, item));
    if (scope == SCOPE_DEED)
        for (uint32_t word = 0; word < candidates_words(candidates); word++)
            found |= candidates_row(candidates, item)[word];
    if (scope == SCOPE_SITE)
        for (uint32_t deed = 0; deed < candidates->deed_count && !found; deed++)
            found = has_bit(candidates_row(candidates, deed), item);
    return found;
}

/* The value that `keep lowest` or `keep highest` asks for. */
static float extreme_of(const Choice *choice, const Test *test, Scope scope) {
    const float *column = choice_column(choice, test->feature);
    float sign = test->comparison == HIGHEST ? 1 : -1, best = -FLT_MAX;
    for (uint32_t item = 0, count = choice_size(choice, scope); item < count; item++)
        if (sign * column[item] > best && is_in_play(choice, scope, item))
            best = sign * column[item];
    return sign * best;
}

static bool has_scope(uint32_t scopes, Scope scope) {
    return scopes >> scope & 1;
}

/* Fills choice->masks with the items that pass, and returns a bit for each scope that was tested. */
static uint32_t run_tests(Choice *choice, const Rule *rule) {
    uint32_t tested = 0;
    for (const Test *test = rule->keep; test != rule->keep + rule->keep_count; test++) {
        Scope scope = plan_scope(choice->plan, test->feature);
        const float *column = column_of(choice, test->feature);
        bool is_extreme = test->comparison == LOWEST || test->comparison == HIGHEST;
        float value = is_extreme ? extreme_of(choice, test, scope) : test->value;
        Interval interval = interval_of(test->comparison, value);
        uint64_t *mask = choice->masks[scope];
        for (uint32_t first = 0, count = choice_size(choice, scope); first < count; first += 64, mask++) {
            uint64_t bits = bits_inside(column + first, interval);
            if (first + 32 < count)
                bits |= bits_inside(column + first + 32, interval) << 32;
            bits = interval.outside ? ~bits : bits;
            *mask = has_scope(tested, scope) ? *mask & bits : bits;
        }
        tested |= 1U << scope;
    }
    return tested;
}

/* Writes what is left, less the pairs that failed a test of their own, to choice->trial, and returns that. */
static const uint64_t *without_failed_pairs(Choice *choice) {
    uint32_t words = candidates_words(&choice->candidates);
    uint64_t *trial = choice->trial;
    memcpy(trial, choice->candidates.legal, sizeof *trial * words * choice->candidates.deed_count);
    for (uint32_t first = 0; first < choice->pairs.count; first += 64)
        for (uint64_t failed = ~choice->masks[SCOPE_PAIR][first / 64]; failed; failed &= failed - 1) {
            uint32_t pair = first + (uint32_t)__builtin_ctzll(failed);
            if (pair >= choice->pairs.count)
                break;
            uint32_t site = choice->pairs.site[pair];
            trial[choice->pairs.deed[pair] * words + site / 64] &= ~(UINT64_C(1) << site % 64);
        }
    return trial;
}

/* Writes what the masks would leave to choice->trial, and says whether that is anything. */
static bool try_masks(Choice *choice, uint32_t tested) {
    if (has_scope(tested, SCOPE_DECISION) && !has_bit(choice->masks[SCOPE_DECISION], 0))
        return false;
    uint32_t words = candidates_words(&choice->candidates), deeds = choice->candidates.deed_count;
    /* Most rules that fail do so for want of a deed. */
    if (has_scope(tested, SCOPE_DEED) && deeds < 64 &&
        !(choice->masks[SCOPE_DEED][0] & ((UINT64_C(1) << deeds) - 1)))
        return false;
    const uint64_t *source =
        has_scope(tested, SCOPE_PAIR) ? without_failed_pairs(choice) : choice->candidates.legal;
    uint64_t *trial = choice->trial, left = 0;
    uint64_t any_deed = has_scope(tested, SCOPE_DEED) ? 0 : UINT64_MAX;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t sites = has_scope(tested, SCOPE_SITE) ? choice->masks[SCOPE_SITE][word] : UINT64_MAX;
        const uint64_t *passed = choice->masks[SCOPE_DEED];
        for (uint32_t deed = 0, at = word; deed < deeds; deed++, at += words) {
            trial[at] = source[at] & sites & (any_deed | -(uint64_t)has_bit(passed, deed));
            left |= trial[at];
        }
    }
    return left;
}

static bool apply_rule(Choice *choice, const Rule *rule) {
    for (const Test *test = rule->when; test != rule->when + rule->when_count; test++) {
        Interval interval = interval_of(test->comparison, test->value);
        if (is_inside(*column_of(choice, test->feature), interval) == interval.outside)
            return false;
    }
    if (!try_masks(choice, run_tests(choice, rule)))
        return false;
    uint64_t *before = choice->candidates.legal;
    choice->candidates.legal = choice->trial;
    choice->trial = before;
    choice->pairs_outdated = choice->paired;
    return true;
}

VECTORISED const Rule *narrow_choice(Choice *choice) {
    const Agent *agent = choice->plan->agent;
    bool follow_up = choice->decision.follow_up;
    for (uint32_t i = 0; !follow_up && i < agent->filters.count; i++)
        apply_rule(choice, &agent->filters.items[i]);
    Rules rules = follow_up ? agent->skills : agent->gambits;
    for (uint32_t i = 0; i < rules.count; i++)
        if (apply_rule(choice, &rules.items[i]))
            return &rules.items[i];
    return nullptr;
}
