/* What a rank other than 0 knows of the run: its game, and the contests and entrants that it has been
   sent. */
#ifndef KUMITE_ROSTER_H
#define KUMITE_ROSTER_H

#include "harness/cluster/link.h"
#include "harness/cluster/wire.h"

/* Pointers by number, with gaps. */
typedef struct {
    void **items;
    size_t count;
} Shelf;

/* Start from all zeros. */
typedef struct {
    Arena game; /* with no option set */
    uint32_t threads;
    Shelf arenas, entrants;
} Roster;

/* A job with all that it points to, but for its entrants. It must not be moved. */
typedef struct {
    Job job;
    Arena arena;
    Proposal proposals[2];
} RosterJob;

/* Takes a WIRE_PLANNER, WIRE_CONTEST or WIRE_ENTRANT. The first comes only while no job is in play. */
bool roster_learn(Roster *roster, const Message *message, Problem *problem);

void roster_unpack(const Roster *roster, const WireJob *wire, RosterJob *unpacked);

void roster_destroy(Roster *roster);

#endif
