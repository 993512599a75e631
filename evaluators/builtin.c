#include "evaluators/builtin.h"

extern const Game puzzle_game;
extern const Evaluator puzzle_evaluator;

const Builtin builtins[] = {
    {"puzzle", &puzzle_game, &puzzle_evaluator},
};
const size_t builtin_count = COUNT_OF(builtins);
