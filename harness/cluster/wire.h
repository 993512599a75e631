/* What ranks say to each other. They are the same program, so structs go as they are. */
#ifndef KUMITE_WIRE_H
#define KUMITE_WIRE_H

#include "harness/run/job.h"

typedef enum {
    /* From rank 0. Contests and entrants are sent before the first job that needs them, and are forgotten
       with the next planner. */
    WIRE_PLANNER, /* JSON {game, rules_version, details, folder, timeout, threads} */
    WIRE_CONTEST, /* JSON {id, options} */
    WIRE_ENTRANT, /* JSON {id, name, definition} */
    WIRE_JOB,     /* WireJob */
    WIRE_QUIT,

    /* To rank 0. */
    WIRE_HELLO,  /* uint32_t: how many cores the rank has */
    WIRE_RESULT, /* WireResult */
    WIRE_FAULT,  /* Problem */
    WIRE_BYE,
} WireTag;

typedef struct {
    uint64_t number, seed, cut;
    int64_t contest;
    int64_t entrants[2];                   /* a and b; -1 for nobody */
    uint32_t weight_counts[2];             /* of each one's proposal; 0 if it has none */
    float weights[2 * AGENT_MAX_FEATURES]; /* a's and then b's; only those are sent */
} WireJob;

typedef struct {
    uint64_t number;
    JobResult result;
} WireResult;

#endif
