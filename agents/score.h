/* Scores the pairs that the rules left, and finds the best. */
#ifndef KUMITE_SCORE_H
#define KUMITE_SCORE_H

#include <float.h>

#include "agents/choice.h"
#include "games/random.h"

/* The score of a pair that is out of the running. */
constexpr float SCORE_NONE = -FLT_MAX;

typedef struct {
    Move move;
    float score;
} Pick;

/* Fills choice->sums[SCOPE_PAIR] with a score for each of choice->pairs. False if a feature is not finite. */
bool score_choice(Choice *choice, Problem *problem);

/* The pair with the highest score. Ties are drawn from `random`: taking the first would favour one side of a
   map, and make equal agents mirror each other. */
uint32_t score_best(Choice *choice, Random *random);

/* The same pick as those two make in turn, but faster. The choice's scores and `legal` are spent. */
bool score_pick(Choice *choice, Random *random, Pick *pick, Problem *problem);

/* The part of a pair's score that adds up along a line of lookahead. */
float score_gains(const Choice *choice, uint32_t pair);

float score_curve(const Curve *curve, float value);

#endif
