/* Plays a planner's jobs on threads, and hands the results back, and on to the database, in job order. */
#ifndef KUMITE_RUNNER_H
#define KUMITE_RUNNER_H

#include "harness/run/run.h"

enum { RUNNER_MAX_THREADS = 1024 };

/* The hooks run one at a time, in an order that depends on `ahead` alone: first `plan` until that many jobs
   are out, and then `take` for the oldest and `plan` for a new one, in turn. So no result depends on the
   threads. */
typedef struct {
    const char *activity; /* for the progress bar */
    uint64_t jobs;        /* likewise: the most that it will plan, or a forecast that `take` revises */
    uint32_t ahead;
    void *context;

    /* False once there are no more. What the job points to must last until the job has been taken. */
    bool (*plan)(void *context, Job *job);

    /* False if the result is not wanted after all, and is not to be stored. That may not depend on the result
     * itself. It may add to the run's batch. */
    bool (*take)(void *context, const Job *job, const JobResult *result);
} Planner;

/* Stores what is new in the run, and plays. If it fails or is interrupted, every job before the first that
   did not finish is stored all the same. A resumed run plays only the jobs that are not stored. */
bool runner_play(Run *run, const Planner *planner, Problem *problem);

/* How many threads play a run, on all ranks. */
uint32_t runner_threads(const Run *run);

/* How many cores this process may use. */
uint32_t runner_cores();

#endif
