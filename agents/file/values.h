/* The grammar of weights, curves and rules. Each function takes all the words of a value. */
#ifndef KUMITE_VALUES_H
#define KUMITE_VALUES_H

#include "agents/agent.h"
#include "agents/file/words.h"

/* NUMBER [fixed | tune [LOW..HIGH]] */
bool weight_parse(Words *words, Term *term, Problem *problem);

/* X:Y X:Y ... */
bool curve_parse(Words *words, Curve *curve, Problem *problem);

/* [when TESTS] keep (TESTS | lowest FEATURE | highest FEATURE), over the agent's features. */
bool rule_parse(Words *words, const Agent *agent, Rule *rule, Problem *problem);

#endif
