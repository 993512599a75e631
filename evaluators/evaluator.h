/* An evaluator: a table of features, and a function that fills a column of values for each one in use.

       score[pair] = decision_sum + site_sum[its site] + deed_sum[its deed] + pair_sum[pair]

   The rules for a game's hooks hold here too: no allocation, clock, libm or shared writes. A value depends
   only on what the deciding seat can see, is finite, and is the same whichever other columns are asked
   for. */
#ifndef KUMITE_EVALUATOR_H
#define KUMITE_EVALUATOR_H

#include "games/game.h"

enum { EVALUATOR_ABI_VERSION = 2 };

/* What a feature has one value for. */
typedef enum { SCOPE_DECISION, SCOPE_SITE, SCOPE_DEED, SCOPE_PAIR, SCOPE_COUNT } Scope;

typedef struct {
    const char *name, *help;
    Scope scope;
    bool gain; /* adds up along a line of lookahead (hits, damage); otherwise it counts at the end (height) */

    /* Optional: a NULL-ended list that names the values from 0, for use in rules. */
    const char *const *labels;

    /* Optional: a bit for each Decision.topic, from 0 to 15, that it is about. In any other it counts as 0,
       so its column need not be filled, and costs nothing. */
    uint16_t topics;
} Feature;

/* The pairs that the agent's rules have left so far, as indices into the candidates, ordered by deed. */
typedef struct {
    uint32_t count;
    uint16_t *site, *deed;
} Pairs;

/* A request for every column in use of one scope. A decision asks for a scope at most once, in any order. */
typedef struct {
    const void *state;
    Decision decision;
    const Candidates *candidates;
    const Pairs *pairs; /* for SCOPE_PAIR only */
    Scope scope;

    /* Indexed by feature, and NULL where the agent does not use it. Fill those of `scope` only: one value for
       the decision, or one for each site, deed or pair. Each is aligned to 64 bytes, and has room up to the
       next multiple of 64 values. */
    float *const *columns;

    /* The seat's own working memory, aligned to 64 bytes. It is kept from call to call, so that a map is
       built once for each change of the world. When `fresh` is set it holds rubbish. */
    void *scratch;
    bool fresh;
} Query;

typedef struct {
    uint32_t abi_version; /* EVALUATOR_ABI_VERSION */
    const char *name;
    uint32_t version; /* raise it whenever a feature's value could change */
    const char *game;
    uint32_t rules_version; /* of the game whose state it reads */
    const Feature *features;
    uint32_t feature_count;

    size_t (*scratch_size)(const Settings *settings); /* optional */
    void (*fill)(const Query *query);
} Evaluator;

/* An evaluator plugin defines this. */
EXPORTED const Evaluator kumite_evaluator;

#endif
