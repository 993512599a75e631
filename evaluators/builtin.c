#include "evaluators/builtin.h"

#include "evaluators/nations/features.h"
#include "evaluators/puzzle/features.h"
#include "evaluators/tactics/tactics.h"
#include "games/puzzle/puzzle.h"
#include "games/rts/nations/nations.h"
#include "games/rts/tactics/tactics.h"

const Builtin builtins[] = {
    {"puzzle", &puzzle_game, &puzzle_evaluator},
    {"tactics", &tactics_game, &tactics_evaluator},
    {"nations", &nations_game, &nations_evaluator},
};
const size_t builtin_count = COUNT_OF(builtins);
