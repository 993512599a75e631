/* A duel asks which of two points is better. In self-play it is one sample. Otherwise it is two legs: samples
   in a row, in which each point meets the same opponent and the same luck. */
#ifndef KUMITE_DUEL_H
#define KUMITE_DUEL_H

#include "harness/tune/method.h"

/* Start from all zeros. */
typedef struct {
    bool owes_leg; /* a first leg has been asked, and the second has not */
    uint32_t owed_role;
    double owed_note;
    Vector owed_point;
    double first_score;
    double solo_duels, solo_square; /* the recent mean square of the difference between legs */
} Duels;

typedef struct {
    double score, rival_score;
} DuelResult;

/* Makes the first leg of a duel out of a trial whose point and rival are set. */
void duels_split(Duels *duels, Trial *trial);

/* If a second leg is owed, makes `trial` that leg, with the first one's role, note and seed number. */
bool duels_ask_owed(Duels *duels, Trial *trial);

/* True if this sample ends a duel. */
bool duels_tell(Duels *duels, const Trial *trial, double score, DuelResult *result);

/* The evidence that `point` is the better. Between near equals, its mean is their gap in log odds times about
   a quarter of its variance, so the leads of any kinds of duel can be added up. Call it once for a duel: solo
   leads are measured against the recent ones. */
double duels_lead(Duels *duels, const TunerSetup *setup, DuelResult result);

#endif
