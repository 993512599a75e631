/* Rank 0's side of a cluster: sends one planner's jobs out, and collects their results. */
#ifndef KUMITE_DISPATCH_H
#define KUMITE_DISPATCH_H

#include "harness/cluster/wire.h"
#include "harness/run/run.h"

typedef struct {
    const Run *run;
    uint32_t threads; /* of all the other ranks */
    uint32_t out;     /* jobs that have been sent, and not answered */
    struct DispatchRank {
        uint32_t threads, out;
        bool *knows; /* each contest, and then each entrant */
    } *ranks;
} Dispatch;

void dispatch_init(Dispatch *dispatch, const Run *run);
void dispatch_destroy(Dispatch *dispatch); /* takes one that is all zeros */

/* Whether to send another of the `waiting` jobs. A thread with nothing to play always gets one. Jobs are
   queued behind those in play, to hide the time on the wire, only while that takes none from another
   thread. */
bool dispatch_wants(const Dispatch *dispatch, uint64_t waiting);

/* To the rank that has the least to do. */
void dispatch_send(Dispatch *dispatch, uint64_t number, const Job *job);

typedef enum { DISPATCH_NOTHING, DISPATCH_RESULT, DISPATCH_FAULT } Dispatched;

/* Never waits. */
Dispatched dispatch_collect(Dispatch *dispatch, WireResult *result, Problem *problem);

#endif
