/* The features of `tactics`: position, action and cost. docs/tactics.md lists them, and family.h says how
   they are written. */
#ifndef KUMITE_TACTICS_EVALUATOR_H
#define KUMITE_TACTICS_EVALUATOR_H

#include "evaluators/evaluator.h"

extern const Evaluator tactics_evaluator;

#endif
