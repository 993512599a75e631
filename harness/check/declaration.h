/* Checks what a user's Game and Evaluator structs declare, before the harness relies on any of it. What their
   hooks do in a match is left to conformance.h. */
#ifndef KUMITE_DECLARATION_H
#define KUMITE_DECLARATION_H

#include "evaluators/evaluator.h"

/* Includes the shape under the default settings. */
bool declaration_check_game(const Game *game, Problem *problem);

bool declaration_check_shape(const Shape *shape, Problem *problem);

bool declaration_check_evaluator(const Evaluator *evaluator, Problem *problem);

/* Whether agent files and command lines can spell this as the name of a game, an option or a feature. */
bool declaration_check_name(const char *name, Problem *problem);

#endif
