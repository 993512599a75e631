/* Messages between ranks. link.c is the only file that knows MPI. It is for one thread at a time. */
#ifndef KUMITE_LINK_H
#define KUMITE_LINK_H

#include <stddef.h>

#include "games/base/problem.h"

typedef struct {
    int rank, ranks;
} Place;

typedef struct {
    int rank, tag;
    void *bytes; /* followed by a terminator, and the caller's to free */
    size_t size;
} Message;

/* Outside mpirun it does nothing, and the place is rank 0 of 1. */
bool link_open(Place *place, Problem *problem);

/* Copies the bytes, and never waits. Those for one rank arrive in order. */
void link_send(int rank, int tag, const void *bytes, size_t size);

/* False if nothing has arrived. */
bool link_poll(Message *message);

/* Waiting inside MPI would spin. This sleeps until the next poll: longer, the longer it has been idle. */
void link_pause(double idle_seconds);

/* Waits for a message. False if the user interrupts first. */
bool link_await(Message *message, Problem *problem);

/* Every rank calls it, once all that was sent has been received. */
void link_close();

#endif
