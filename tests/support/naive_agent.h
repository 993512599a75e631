/* The agent pipeline again, one pair at a time and in doubles, to hold the fast one against. */
#ifndef KUMITE_NAIVE_AGENT_H
#define KUMITE_NAIVE_AGENT_H

#include "agents/choice.h"

/* Whether the rules leave this move and, if `by_score`, none of those left scores clearly higher. It takes
   only the pairs and the raw features from `surveyed`. */
bool naive_agent_allows(const Choice *surveyed, Move move, bool by_score);

#endif
