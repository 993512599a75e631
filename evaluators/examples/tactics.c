/* More features for tactics. An agent file gets them from `evaluators = builtin, ./my_evaluator.so`.
   evaluators/evaluator.h has the contract, and games/rts/tactics/battle.h the state. */
#include "evaluators/evaluator.h"
#include "games/rts/tactics/battle.h"

/* To add a feature, give it a number here, a line in the table, and a loop in fill(). */
enum { MY_FEATURE };

static const Feature FEATURES[] = {
    [MY_FEATURE] = {.name = "my_feature",
                    .help = "enemies in sight in the cell's row or column",
                    .scope = SCOPE_SITE,
                    .topics = 1 << TOPIC_UNIT},
};

/* Only what the deciding unit knows may be read: here, the enemies in its view. */
static int in_line(const Battle *battle, Cell cell) {
    const Crowd *enemies = &battle->view.enemies;
    int count = 0;
    for (uint32_t i = 0; i < enemies->count; i++)
        count += enemies->cells[i].x == cell.x || enemies->cells[i].y == cell.y;
    return count;
}

/* Called for each scope in use, on many threads at once. Sites are cells only in a unit's turn. */
static void fill(const Query *query) {
    if (query->scope != SCOPE_SITE || query->decision.topic != TOPIC_UNIT)
        return;
    const Battle *battle = query->state;
    const Candidates *candidates = query->candidates;
    Cell corner = view_corner(&battle->view);

    /* A column is nullptr unless the agent uses its feature. */
    float *column = query->columns[MY_FEATURE];
    for (uint32_t site = 0; column && site < candidates->site_count; site++)
        column[site] = (float)in_line(battle, site_cell(corner, candidates->sites[site]));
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
