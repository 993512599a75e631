/* More features for my_game. An agent file gets them from `evaluators = builtin, ./my_evaluator.so`.
   evaluators/evaluator.h has the contract. To read `query->state`, include the game's own header. */
#include "evaluators/evaluator.h"

/* To add a feature, give it a number here, a line in the table, and a loop in fill(). */
enum { MY_FEATURE };

static const Feature FEATURES[] = {
    [MY_FEATURE] = {.name = "my_feature", .help = "how late the game lists the deed", .scope = SCOPE_DEED},
};

/* Called for each scope in use, on many threads at once. A column is nullptr unless the agent uses
   its feature. */
static void fill(const Query *query) {
    if (query->scope != SCOPE_DEED)
        return;
    float *column = query->columns[MY_FEATURE];
    for (uint32_t deed = 0; column && deed < query->candidates->deed_count; deed++)
        column[deed] = (float)deed;
}

const Evaluator kumite_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "my_evaluator",
    .version = 1, /* raise it whenever a feature's value could change */
    .game = "my_game",
    .rules_version = 1,
    .features = FEATURES,
    .feature_count = COUNT_OF(FEATURES),
    .fill = fill,
};
