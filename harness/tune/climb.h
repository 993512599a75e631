/* The arithmetic of gauged SPSA: how to perturb the current weights, and what to learn from the duels between
   opposite perturbations. gauged_spsa.c decides which duels are played. */
#ifndef KUMITE_CLIMB_H
#define KUMITE_CLIMB_H

#include "harness/tune/method.h"

/* A duel sets opposite perturbations against each other, at the near or the far radius. A gauge sets one
   against the unperturbed weights. */
typedef enum { PROBE_NEAR, PROBE_FAR, PROBE_GAUGE } Probe;

/* A sum over time, with the variance that it would have if only noise went into it. */
typedef struct {
    Vector sum;
    double noise;
} Evidence;

/* Sums over the duels since the last update. Each vector is in units of the weights' spreads. */
typedef struct {
    double duels, time;
    Evidence slope;
    Evidence contrast; /* how the slope at the far radius differs from that at the near one */
    Vector cost;       /* what perturbing each weight loses */
} Batch;

/* Time counts evidence: a game that is won or lost between equals adds 1, and a draw much less. */
typedef struct {
    Vector centre, average;
    Vector spread; /* how far each weight is perturbed, at most `widest` */
    double widest;
    double radius; /* multiplies every spread in a duel */
    double duels, time, average_weight;
    Batch batch;
    Evidence trend, disagreement; /* the recent slope and contrast */
    struct {
        double sum, noise, weight;
    } outward_bias;
} Climb;

void climb_init(Climb *climb, const TunerSetup *setup);

/* Sets a trial's point and rival, for the Probe that is its role. */
void climb_perturb(const Climb *climb, const TunerSetup *setup, Trial *trial);

/* Multiplies every spread. */
void climb_resize(Climb *climb, const TunerSetup *setup, double factor);

/* Learns from the duel that `trial` ended. `lead` is from duels_lead(). */
void climb_learn(Climb *climb, const TunerSetup *setup, const Trial *trial, double lead);

#endif
