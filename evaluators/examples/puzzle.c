/* More features for the puzzle. An agent file gets them from `evaluators = builtin, ./my_evaluator.so`.
   evaluators/evaluator.h has the contract, and games/puzzle/puzzle.h the state. */
#include "games/puzzle/puzzle.h"
#include "evaluators/evaluator.h"

/* To add a feature, give it a number here, a line in the table, and a loop in fill(). */
enum { MY_FEATURE };

static const Feature FEATURES[] = {
    [MY_FEATURE] = {.name = "my_feature", .help = "columns topped by a number", .scope = SCOPE_SITE},
};

/* Called for each scope in use, on many threads at once. A column is nullptr unless the agent uses
   its feature. */
static void fill(const Query *query) {
    if (query->scope != SCOPE_SITE)
        return;
    const Puzzle *puzzle = query->state;
    const Candidates *candidates = query->candidates;

    /* The field that each move would leave, once its chain has run. */
    Drops drops;
    field_drop(&puzzle->sides[query->decision.seat].field, puzzle->piece, candidates->sites,
               candidates->site_count, &drops);

    float *column = query->columns[MY_FEATURE];
    for (uint32_t site = 0; column && site < candidates->site_count; site++) {
        const Field *field = &drops.fields[site];
        column[site] = (float)plane_count(field->numbers & ~plane_down(field->filled));
    }
}

const Evaluator kumite_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "my_evaluator",
    .version = 1, /* raise it whenever a feature's value could change */
    .game = "puzzle",
    .rules_version = PUZZLE_RULES_VERSION,
    .features = FEATURES,
    .feature_count = COUNT_OF(FEATURES),
    .fill = fill,
};
