/* The games that come with kumite, each with its evaluator. This is the only list of them. */
#ifndef KUMITE_BUILTIN_H
#define KUMITE_BUILTIN_H

#include "evaluators/evaluator.h"

typedef struct {
    const char *name;
    const Game *game;
    const Evaluator *evaluator;
} Builtin;

extern const Builtin builtins[];
extern const size_t builtin_count;

#endif
