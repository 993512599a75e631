/* More features for tactics. An agent file gets them from `evaluators = builtin, ./my_evaluator.so`.
   evaluators/evaluator.h has the contract, and games/rts/tactics/battle.h the state. */
#include "evaluators/evaluator.h"
#include "games/rts/tactics/battle.h"

/* To add a feature, give it a number here, a line in the table, and a loop in fill(). */
enum { MY_FEATURE };

static const Feature FEATURES[] = {
    [MY_FEATURE] = {.name = "my_feature",
                    .help = "enemies in sight in the cell's row or column",
                    .scope = SCOPE_SITE},
};

/* Only what the deciding unit knows may be read: here, the enemies in its view. */
static int in_line(const Battle *battle, Cell cell) {
    const Crowd *enemies = &battle->view.enemies;
    int count = 0;
    for (uint32_t i = 0; i < enemies->count; i++)
        count += enemies->cells[i].x == cell.x || enemies->cells[i].y == cell.y;
    return count;
}

/* Called for each scope in use, on many threads at once. A column is NULL unless the agent uses its feature.
 */
static void fill(const Query *query) {
    if (query->scope != SCOPE_SITE)
        return;
    const Battle *battle = query->state;
    const Candidates *candidates = query->candidates;

    /* Sites are cells only when a unit decides. The other topics need a value too. */
    bool has_cells = query->decision.topic == TOPIC_UNIT;
    float *column = query->columns[MY_FEATURE];
    for (uint32_t site = 0; column && site < candidates->site_count; site++)
        column[site] =
            has_cells ? (float)in_line(battle, site_cell(view_corner(&battle->view), candidates->sites[site]))
                      : 0;
}

const Evaluator kumite_evaluator = {
    .abi_version = EVALUATOR_ABI_VERSION,
    .name = "my_evaluator",
    .version = 1, /* raise it whenever a feature's value could change */
    .game = "tactics",
    .rules_version = TACTICS_RULES_VERSION,
    .features = FEATURES,
    .feature_count = COUNT_OF(FEATURES),
    .fill = fill,
};
