/* The built-in evaluator of `puzzle`. */
#ifndef KUMITE_PUZZLE_FEATURES_H
#define KUMITE_PUZZLE_FEATURES_H

#include "evaluators/evaluator.h"

extern const Evaluator puzzle_evaluator;

#endif
