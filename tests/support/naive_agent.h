/* The agent pipeline again, one pair at a time and in doubles, to hold the fast one against. */
#ifndef KUMITE_NAIVE_AGENT_H
#define KUMITE_NAIVE_AGENT_H

#include "harness/check/walk.h"

/* Fails unless the rules leave the move that the subject's agent makes and, where it picks by score, none of
   those left scores clearly higher. */
bool naive_agent_inspect(Walk *walk, Problem *problem);

#endif
