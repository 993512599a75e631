/* The built-in evaluator of `nations`. */
#ifndef KUMITE_NATIONS_FEATURES_H
#define KUMITE_NATIONS_FEATURES_H

#include "evaluators/evaluator.h"

extern const Evaluator nations_evaluator;

#endif
