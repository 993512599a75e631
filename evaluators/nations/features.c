#include "evaluators/nations/features.h"

#include "evaluators/nations/build.h"
#include "evaluators/nations/call.h"
#include "evaluators/nations/march.h"
#include "evaluators/nations/produce.h"
#include "evaluators/nations/raid.h"
#include "evaluators/nations/target.h"
#include "games/rts/nations/agenda.h"
#include "games/rts/nations/council.h"
#include "games/rts/nations/order.h"

/* Features for rules to test. `labels` name the values. */
// clang-format off
#define GENERAL_FEATURES(X) \
    X(topic,   SCOPE_DECISION, ANY_ORDER, "the question that is being asked", .labels = topic_names) \
    X(partner, SCOPE_DECISION, ANY_ORDER, "the nation's partner", .labels = partner_choices + 1) \
    X(seconds, SCOPE_DECISION, ANY_ORDER, "of game time so far") \
    X(gold,    SCOPE_DECISION, ANY_ORDER, "in the treasury") \
    X(income,  SCOPE_DECISION, ANY_ORDER, "gold a payday") \
    X(cities,  SCOPE_DECISION, ANY_ORDER, "that the nation holds") \
    X(troops,  SCOPE_DECISION, ANY_ORDER, "that the nation has") \
    X(order,   SCOPE_DEED,     ANY_ORDER, "what is built, produced or done", .labels = order_names)
// clang-format on

static inline float topic(const View *view) {
    return (float)view->topic;
}

static inline float partner(const View *view) {
    return (float)view->nation->partner;
}

static inline float seconds(const View *view) {
    return (float)war_tick(view->war) / SECOND;
}

static inline float gold(const View *view) {
    return (float)view->nation->gold;
}

static inline float income(const View *view) {
    return (float)nation_income(view->nation);
}

static inline float cities(const View *view) {
    return (float)view->nation->cities;
}

static inline float troops(const View *view) {
    return (float)view->nation->troops;
}

static inline float order(const View *view) {
    return (float)view->order;
}

// clang-format off
#define FEATURES(X) \
    GENERAL_FEATURES(X) BUILD_FEATURES(X) PRODUCE_FEATURES(X) TARGET_FEATURES(X) MARCH_FEATURES(X) RAID_FEATURES(X) CALL_FEATURES(X)
// clang-format on

#define AS_INDEX(feature, ...) FEATURE_##feature,
enum { FEATURES(AS_INDEX) FEATURE_COUNT };

/* The topics in which any of these orders can be given. */
#define TOPIC_IF(orders, own_orders, topic) ((orders) & (own_orders) ? 1U << (topic) : 0)
#define TOPICS_OF(orders)                                                                                 \
    (TOPIC_IF(orders, ANY_BUILDING, TOPIC_BUILD) | TOPIC_IF(orders, ANY_TROOP, TOPIC_PRODUCE) |           \
     TOPIC_IF(orders, ONLY(ORDER_TARGET), TOPIC_WAR) | TOPIC_IF(orders, ONLY(ORDER_MARCH), TOPIC_MARCH) | \
     TOPIC_IF(orders, ONLY(ORDER_RAID), TOPIC_RAID) | TOPIC_IF(orders, ONLY(ORDER_CALL), TOPIC_PARTNER))

#define AS_ENTRY(feature, its_scope, orders, ...) \
    {.name = #feature, .scope = (its_scope), .topics = TOPICS_OF(orders), .help = __VA_ARGS__},
static const Feature features[FEATURE_COUNT] = {FEATURES(AS_ENTRY)};

/* ---- What several features share ---- */

static void count_enemies_in_sight(View *view) {
    for (const City *city = view->war->cities; city < view->war->cities + view->war->city_count; city++)
        if (city_is_seen(city, view->seat))
            for (int kind = 0; kind < TROOP_KINDS; kind++)
                view->seen_worth[kind] += city->present[kind] - city->present_of[view->seat][kind];
}

/* The nation's own city with the most enemies of some kinds in it, or -1. */
static int find_worst_invasion(const View *view, unsigned kinds) {
    int worst = -1, most_invaders = 0;
    for (int city = 0; city < view->war->city_count; city++) {
        const City *place = &view->war->cities[city];
        int invaders = place->owner == view->seat ? view_enemies(view, place, kinds) : 0;
        if (invaders > most_invaders) {
            most_invaders = invaders;
            worst = city;
        }
    }
    return worst;
}

static void prepare_march(View *view, float *const *columns) {
    if (columns[FEATURE_toward_invaders])
        view->invaded = find_worst_invasion(view, ALL_KINDS);
    if (columns[FEATURE_toward_siege])
        view->besieged = find_worst_invasion(view, GROUND_KINDS);
}

static void view_init(View *view, Layout *layout, const Query *query) {
    const War *war = query->state;
    Decision decision = query->decision;
    *view = (View){.war = war,
                   .nation = &war->nations[decision.seat],
                   .seat = decision.seat,
                   .topic = decision.topic,
                   .actor = decision.actor,
                   .layout = layout};
    if (query->scope == SCOPE_PAIR && decision.topic == TOPIC_BUILD)
        layout_init(layout, view_actor(view));
    if (query->scope == SCOPE_DEED && decision.topic <= TOPIC_PRODUCE)
        count_enemies_in_sight(view);
    if (query->scope == SCOPE_SITE && decision.topic == TOPIC_MARCH)
        prepare_march(view, query->columns);
}

/* ---- Filling the columns ---- */

/* The items of a scope. Deeds and pairs come in a run for each deed. */
typedef struct {
    uint32_t count;
    uint32_t starts[AGENDA_MAX_DEEDS + 1];
} Items;

/* The first pair of this deed or a later one, by a binary search. */
static uint32_t first_pair_from(const Pairs *pairs, uint32_t deed) {
    uint32_t first = 0;
    for (uint32_t span = pairs->count; span > 0; span /= 2)
        first += pairs->deed[first + span / 2] < deed ? span - span / 2 : 0;
    return first;
}

static void items_init(Items *items, const Query *query) {
    const Candidates *candidates = query->candidates;
    const uint32_t counts[] = {1, candidates->site_count, candidates->deed_count,
                               query->scope == SCOPE_PAIR ? query->pairs->count : 0};
    items->count = items->starts[candidates->deed_count] = counts[query->scope];
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++)
        items->starts[deed] = query->scope == SCOPE_PAIR ? first_pair_from(query->pairs, deed) : deed;
}

typedef float Value(const View *view);

/* These are inlined with constant arguments, so that each feature gets a loop of its own. */
#define INLINED [[gnu::always_inline]] static inline

/* For the decision, or for its sites. */
INLINED void fill_each(const Query *query, const Items *items, View *view, float *restrict column,
                       Value *value) {
    for (uint32_t item = 0; item < items->count; item++) {
        view->site = (int)query->candidates->sites[item];
        column[item] = value(view);
    }
}

/* For deeds or pairs. Those of any other order than `orders` get 0. */
INLINED void fill_by_order(const Query *query, const Items *items, View *view, float *restrict column,
                           Scope scope, uint32_t orders, Value *value) {
    enum { BLOCK = 16 }; /* a memset() of a constant size needs no call, and a column has room for it */
    for (uint32_t item = 0; item < items->count; item += BLOCK)
        memset(column + item, 0, BLOCK * sizeof *column);
    const Candidates *candidates = query->candidates;
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++) {
        view->order = candidates->deeds[deed];
        if (!(orders & ONLY(view->order)))
            continue;
        for (uint32_t item = items->starts[deed]; item < items->starts[deed + 1]; item++) {
            view->site = scope == SCOPE_PAIR ? (int)candidates->sites[query->pairs->site[item]] : 0;
            column[item] = value(view);
        }
    }
}

INLINED void fill_column(const Query *query, const Items *items, View *view, float *column, Scope scope,
                         uint32_t orders, Value *value) {
    if (!column)
        return;
    if (scope == SCOPE_DECISION || scope == SCOPE_SITE)
        fill_each(query, items, view, column, value);
    else
        fill_by_order(query, items, view, column, scope, orders, value);
}

#define AS_CALL(feature, its_scope, orders, ...)                      \
    if (scope == (its_scope) && TOPICS_OF(orders) >> topic_asked & 1) \
        fill_column(query, &items, &view, query->columns[FEATURE_##feature], its_scope, orders, feature);

VECTORISED static void fill(const Query *query) {
    View view;
    Layout layout;
    Items items;
    view_init(&view, &layout, query);
    items_init(&items, query);
    const Scope scope = query->scope;
    const int32_t topic_asked = query->decision.topic;
    FEATURES(AS_CALL)
}

const Evaluator nations_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "builtin",
    .version = 2,
    .game = "nations",
    .rules_version = NATIONS_RULES_VERSION,
    .features = features,
    .feature_count = FEATURE_COUNT,
    .fill = fill,
};
