/* The working memory of one decision: its candidates, the pairs that are left, and their columns. */
#ifndef KUMITE_CHOICE_H
#define KUMITE_CHOICE_H

#include <float.h>
#include <string.h>

#include "agents/plan.h"

typedef struct {
    const Plan *plan;
    const void *state;
    Decision decision;
    uint32_t topic_bit; /* as in Feature.topics */

    Candidates candidates; /* rules clear bits of `legal`, so it always holds what is left */
    Pairs pairs;           /* what was left when choice_pair() first ran */
    bool paired;
    bool pairs_outdated; /* a rule has since removed some of `pairs` */

    float *columns[AGENT_MAX_FEATURES];
    const float *zeros;     /* the column of a feature that is not about the decision's topic */
    uint32_t filled_scopes; /* a bit for each */
    const Term *faulty;     /* a feature that choice_inspect() found not to be finite */
    void *scratch[AGENT_MAX_EVALUATORS];
    uint32_t fresh_scratch; /* a bit for each evaluator */

    uint64_t *trial;              /* for rules: another matrix like `legal` */
    uint64_t *masks[SCOPE_COUNT]; /* for rules: a bit for each item of a scope */
    float *sums[SCOPE_COUNT];     /* for scoring; that of SCOPE_PAIR ends up as the scores */
    float *curved;                /* for scoring: a column after its curve */
    uint32_t *ties;               /* for picking */

    char *memory;
    size_t memory_size;
} Choice;

/* 1 << i as a table, which is what lets a loop over the bits of a row vectorise. */
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
static const uint32_t CHOICE_BITS[32] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                         FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
#undef FOUR_BITS

/* Readies a zeroed or used Choice for a match. It allocates only when it needs more than it has. */
void choice_prepare(Choice *choice, const Plan *plan, const Settings *settings, const Shape *shape);
void choice_destroy(Choice *choice);

/* Lists the candidates. `continues` says that `state` is a later moment of the one that it saw last. */
void choice_begin(Choice *choice, const void *state, Decision decision, bool continues);

/* Enumerates the pairs that are left, once a decision. */
void choice_pair(Choice *choice);

/* Has the evaluators fill the columns of a scope that is not yet filled. */
void choice_query(Choice *choice, Scope scope);

/* Has the evaluators fill the columns of a scope, once a decision. */
static inline void choice_fill(Choice *choice, Scope scope) {
    if (!(choice->filled_scopes >> scope & 1))
        choice_query(choice, scope);
}

/* False if choice_inspect() has found a fault in this decision. The message names the feature. */
bool choice_check(const Choice *choice, Problem *problem);

/* How many pairs are left, and the nth of them. Neither needs choice_pair(). */
uint32_t choice_count_left(const Choice *choice);
Move choice_nth_left(const Choice *choice, uint32_t nth);

static inline bool is_finite(float value) {
    return __builtin_fabsf(value) <= FLT_MAX;
}

/* Short loops go by whole vectors, into the padding that every column has, which is cheaper than a tail. */
enum { CHOICE_LANES = 8 };

/* Adding 1 to an exponent of all ones, which marks an infinity or a NaN, carries into the sign bit. That of
   `past` is set only in the lanes before `count`, and so leaves the padding out. */
static inline bool all_finite(const float *values, uint32_t count) {
    enum { EXPONENT = 0x7F800000, EXPONENT_ONE = 0x00800000 };
    typedef uint32_t Words __attribute__((vector_size(CHOICE_LANES * sizeof(float))));
    Words faults = {}, past = (Words){0, 1, 2, 3, 4, 5, 6, 7} - count;
    for (uint32_t first = 0; first < count; first += CHOICE_LANES, past += CHOICE_LANES) {
        Words words;
        memcpy(&words, values + first, sizeof words);
        faults |= past & ((words & EXPONENT) + EXPONENT_ONE);
    }
    faults |= __builtin_shufflevector(faults, faults, 4, 5, 6, 7, 0, 1, 2, 3);
    faults |= __builtin_shufflevector(faults, faults, 2, 3, 0, 1, 6, 7, 4, 5);
    return !((faults[0] | faults[1]) >> 31);
}

/* How many values a column of this scope has. */
static inline uint32_t choice_size(const Choice *choice, Scope scope) {
    return scope == SCOPE_DEED   ? choice->candidates.deed_count
           : scope == SCOPE_SITE ? choice->candidates.site_count
           : scope == SCOPE_PAIR ? choice->pairs.count
                                 : 1;
}

static inline bool choice_is_left(const Choice *choice, uint32_t pair) {
    uint32_t site = choice->pairs.site[pair];
    return candidates_row(&choice->candidates, choice->pairs.deed[pair])[site / 64] >> site % 64 & 1;
}

static inline Move choice_move(const Choice *choice, uint32_t pair) {
    return (Move){.site = choice->candidates.sites[choice->pairs.site[pair]],
                  .deed = choice->candidates.deeds[choice->pairs.deed[pair]]};
}

/* Whether a Feature's `topics` leave out the decision's. */
static inline bool choice_is_off_topic(const Choice *choice, uint32_t topics) {
    return topics && !(topics & choice->topic_bit);
}

/* A filled feature's values. */
static inline const float *choice_column(const Choice *choice, uint32_t feature) {
    return choice_is_off_topic(choice, choice->plan->topics[feature]) ? choice->zeros
                                                                      : choice->columns[feature];
}

/* The same, noting if one is not finite. A sum shows that by itself, but a rule or a curve would hide it. */
static inline const float *choice_inspect(Choice *choice, uint32_t feature) {
    Scope scope = plan_scope(choice->plan, feature);
    const float *column = choice_column(choice, feature);
    if (scope == SCOPE_DECISION ? !is_finite(*column) : !all_finite(column, choice_size(choice, scope)))
        choice->faulty = &choice->plan->agent->features[feature];
    return column;
}

/* A filled feature's value for a pair, whatever its scope. */
static inline float choice_value(const Choice *choice, uint32_t feature, uint32_t pair) {
    const uint32_t items[] = {0, choice->pairs.site[pair], choice->pairs.deed[pair], pair};
    return choice_column(choice, feature)[items[plan_scope(choice->plan, feature)]];
}

#endif
