/* The arithmetic of gauged SPSA: how to perturb the current weights, and what to learn from the duels between
   opposite perturbations. gauged_spsa.c decides which duels are played. */
#ifndef KUMITE_CLIMB_H
#define KUMITE_CLIMB_H

#include "harness/tune/method.h"

typedef enum {
    PROBE_NEAR,  /* opposite perturbations against each other */
    PROBE_FAR,   /* the same, further out */
    PROBE_INNER, /* a gauge: a perturbation against the unperturbed weights */
    PROBE_OUTER, /* a gauge: three times that perturbation against the perturbation itself, reversed */
} Probe;

/* Of the duels that are not gauges. The radii and contrasts in climb.c are solved for it. */
constexpr double PROBE_FAR_SHARE = 0.15;

static inline bool probe_is_gauge(Probe probe) {
    return probe == PROBE_INNER || probe == PROBE_OUTER;
}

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
    Vector spread; /* how far each weight is perturbed, at most `ceiling` */
    double ceiling;
    double radius; /* multiplies every spread in near and far duels */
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

/* Multiplies the ceiling. If it falls, every spread falls with it. */
void climb_move_ceiling(Climb *climb, const TunerSetup *setup, double factor);

/* Learns from the duel that `trial` ended. `lead` is from duels_lead(). */
void climb_learn(Climb *climb, const TunerSetup *setup, const Trial *trial, double lead);

#endif
