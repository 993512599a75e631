/* Under mpirun, rank 0 runs the command as ever, and its runner also hands jobs to the other ranks. */
#ifndef KUMITE_CLUSTER_H
#define KUMITE_CLUSTER_H

#include <stdint.h>

#include "games/base/problem.h"

/* Call it first. On any rank but 0 it plays jobs until the command is over, and then sets `*has_served`. */
bool cluster_join(bool *has_served, Problem *problem);

/* On rank 0, at the end: lets the other ranks go. */
void cluster_leave();

/* 1 outside mpirun. */
int cluster_ranks();

/* The threads that a rank from 1 up plays on: `chosen`, or one for each of its cores if that is 0. */
uint32_t cluster_threads_of(int rank, uint32_t chosen);

/* The same, over all of those ranks. */
uint32_t cluster_threads(uint32_t chosen);

#endif
