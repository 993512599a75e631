#include "evaluators/builtin.h"

extern const Game puzzle_game, tactics_game, nations_game;
extern const Evaluator puzzle_evaluator, tactics_evaluator, nations_evaluator;

const Builtin builtins[] = {
    {"puzzle", &puzzle_game, &puzzle_evaluator},
    {"tactics", &tactics_game, &tactics_evaluator},
    {"nations", &nations_game, &nations_evaluator},
};
const size_t builtin_count = COUNT_OF(builtins);
