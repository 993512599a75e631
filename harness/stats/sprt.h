/* The generalised sequential probability ratio test: the only sound way to stop a comparison early. */
#ifndef KUMITE_SPRT_H
#define KUMITE_SPRT_H

#include "harness/stats/tally.h"

/* ln(0.95 / 0.05): each wrong verdict has a chance of 5%. */
constexpr double SPRT_BOUND = 2.9444389791664403;

/* The hypotheses are at most this many Elo from 0. */
constexpr int SPRT_MAX_ELO = 2000;

typedef enum { SPRT_INCONCLUSIVE, SPRT_H0, SPRT_H1 } SprtVerdict;

/* The log likelihood ratio of "the first agent is `elo1` stronger" (H1) to "it is `elo0` stronger" (H0).
   Always finite, and cheap enough to take after every sample. */
double sprt_llr(const Tally *tally, double elo0, double elo1);

/* SPRT_INCONCLUSIVE means play on, if the budget allows. */
SprtVerdict sprt_verdict(double llr);

/* "inconclusive", "h0" or "h1". */
const char *sprt_verdict_name(SprtVerdict verdict);

#endif
