#include "harness/run/catalog.h"

#include "evaluators/builtin.h"
#include "games/base/names.h"

static const Builtin *find_builtin(const char *name, Problem *problem) {
    int found = names_require(NAMES_OF(builtins, builtin_count), "game", name, problem);
    return found < 0 ? NULL : &builtins[found];
}

const Game *catalog_game(const char *name, Problem *problem) {
    if (game_is_external(name)) {
        problem_input(problem,
                      "kumite sees only the scores of an external game, and this needs more; compare, "
                      "tune, sweep and check take one");
        return NULL;
    }
    const Builtin *builtin = find_builtin(name, problem);
    return builtin ? builtin->game : NULL;
}

static const Evaluator *find_evaluator(void *context, const char *name, Problem *problem) {
    const Builtin *builtin = find_builtin(((const Game *)context)->name, problem);
    if (!builtin || names_require(NAMES_OF(builtin->evaluator, 1), "evaluator", name, problem) < 0)
        return NULL;
    return builtin->evaluator;
}

EvaluatorSource catalog_evaluators(const Game *game) {
    return (EvaluatorSource){.find = find_evaluator, .context = (void *)game};
}
