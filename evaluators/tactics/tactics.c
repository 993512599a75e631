/* Puts the families of features together, and knows which of them has something to say in a decision. */
#include "evaluators/tactics/tactics.h"

#include "evaluators/tactics/actions.h"
#include "evaluators/tactics/approach.h"
#include "evaluators/tactics/decision.h"
#include "evaluators/tactics/distances.h"
#include "evaluators/tactics/orders.h"
#include "evaluators/tactics/protection.h"
#include "evaluators/tactics/threats.h"

/* Where each family starts in the table. */
enum {
    DISTANCES = DECISION_FEATURE_COUNT,
    APPROACH = DISTANCES + DISTANCE_FEATURE_COUNT,
    THREATS = APPROACH + APPROACH_FEATURE_COUNT,
    PROTECTION = THREATS + THREAT_FEATURE_COUNT,
    ACTIONS = PROTECTION + PROTECTION_FEATURE_COUNT,
    SKILLS = ACTIONS + ACTION_FEATURE_COUNT,
    ORDERS = SKILLS + SKILL_FEATURE_COUNT,
    PAIRS = ORDERS + ORDER_FEATURE_COUNT,
};

/* Outside its topic, the pipeline takes a feature to be 0 unasked. Any other blank has to be filled. */
#define ROW(its_scope, topic, name, blank, ...) \
    {#name, __VA_ARGS__, .scope = (its_scope), .topics = (blank) == 0 ? 1 << (topic) : 0},
#define OF_DECISION(name, blank, ...) {#name, __VA_ARGS__, .scope = SCOPE_DECISION},
#define OF_CELL(...) ROW(SCOPE_SITE, TOPIC_UNIT, __VA_ARGS__)
#define OF_ACTION(...) ROW(SCOPE_DEED, TOPIC_UNIT, __VA_ARGS__)
#define OF_SKILL(...) ROW(SCOPE_DEED, TOPIC_SKILL, __VA_ARGS__)
#define OF_ORDER(...) ROW(SCOPE_DEED, TOPIC_ORDER, __VA_ARGS__)
#define OF_PAIR(...) ROW(SCOPE_PAIR, TOPIC_UNIT, __VA_ARGS__)

// clang-format off
static const Feature features[] = {
    DECISION_FEATURES(OF_DECISION)
    [DISTANCES] = DISTANCE_FEATURES(OF_CELL)
    [APPROACH] = APPROACH_FEATURES(OF_CELL)
    [THREATS] = THREAT_FEATURES(OF_CELL)
    [PROTECTION] = PROTECTION_FEATURES(OF_CELL)
    [ACTIONS] = ACTION_FEATURES(OF_ACTION)
    [SKILLS] = SKILL_FEATURES(OF_SKILL)
    [ORDERS] = ORDER_FEATURES(OF_ORDER)
    [PAIRS] = PAIR_FEATURES(OF_PAIR)
};

#define BLANK(name, blank, ...) blank,
static const int16_t blanks[PAIRS] = {
    [ACTIONS] = ACTION_FEATURES(BLANK) SKILL_FEATURES(BLANK) ORDER_FEATURES(BLANK)
};
// clang-format on

/* For the features from `first` up to `end`, in a decision of another topic. */
static void fill_blanks(const Query *query, int first, int end) {
#pragma GCC unroll 32
    for (int feature = first; feature < end; feature++)
        if (blanks[feature] != 0)
            column_fill(query->columns[feature], query->candidates->deed_count, blanks[feature]);
}

static void fill_cells(const Query *query, bool is_short) {
    const Battle *battle = query->state;
    const Sites sites = {.battle = battle,
                         .view = &battle->view,
                         .id = (uint32_t)query->decision.actor,
                         .seat = query->decision.seat,
                         .corner = view_corner(&battle->view),
                         .is_short = is_short};
    distances_fill(&sites, query->columns + DISTANCES);
    if (battle->view.enemies.count > 0) {
        approach_fill(&sites, query->columns + APPROACH);
        threats_fill(&sites, query->columns + THREATS);
        protection_fill(&sites, query->columns + PROTECTION);
        return;
    }
#pragma GCC unroll 32
    for (int feature = APPROACH; feature < ACTIONS; feature++)
        column_fill(query->columns[feature], map_size(&sites), 0);
}

/* With a constant for `is_short`, the compiler unrolls the loops over a map and keeps it in registers. */
VECTORISED static void fill_sites(const Query *query) {
    if (view_is_short(&((const Battle *)query->state)->view))
        fill_cells(query, true);
    else
        fill_cells(query, false);
}

VECTORISED static void fill_deeds(const Query *query) {
    Decision decision = query->decision;
    if (decision.topic == TOPIC_UNIT) {
        actions_fill(query->state, (uint32_t)decision.actor, query->candidates, query->columns + ACTIONS);
        fill_blanks(query, SKILLS, PAIRS);
        return;
    }
    fill_blanks(query, ACTIONS, PAIRS);
    if (decision.topic == TOPIC_SKILL)
        skills_fill(query->candidates, query->columns + SKILLS);
    else
        orders_fill(query->state, decision, query->candidates, query->columns + ORDERS);
}

static void fill(const Query *query) {
    bool has_cells = query->decision.topic == TOPIC_UNIT;
    if (query->scope == SCOPE_DECISION)
        decision_fill(query->state, query->decision, query->columns);
    else if (query->scope == SCOPE_DEED)
        fill_deeds(query);
    else if (query->scope == SCOPE_SITE && has_cells)
        fill_sites(query);
    else if (query->scope == SCOPE_PAIR && has_cells)
        pairs_fill(query->state, query->candidates, query->pairs, query->columns + PAIRS);
}

const Evaluator tactics_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "builtin",
    .version = 1,
    .game = "tactics",
    .rules_version = TACTICS_RULES_VERSION,
    .features = features,
    .feature_count = COUNT_OF(features),
    .fill = fill,
};
