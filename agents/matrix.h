/* With no feature of a pair in the score, each deed can be weighed against all of its sites at once, straight
   from the matrix of legal pairs. That is much faster than enumerating them. */
#ifndef KUMITE_MATRIX_H
#define KUMITE_MATRIX_H

#include "agents/score.h"

/* Picks as score_best() would, from the sums of the sites and of the deeds. False, with nothing changed, if a
   sum is not finite. */
bool matrix_pick(Choice *choice, Random *random, Pick *pick);

#endif
