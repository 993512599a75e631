/* Finds where on a dial, from 0 (strongest) to 1 (weakest), an agent makes a wanted score. It plays nothing
   itself: the caller asks where to probe, and tells it the results. */
#ifndef KUMITE_DIAL_H
#define KUMITE_DIAL_H

#include <stddef.h>

#include "harness/stats/tally.h"

typedef struct {
    double position;
    double logit, variance; /* of the score's log odds */
    double worth;           /* of each of its games, in coin flips: see tally_effective_games() */
} Probe;

/* Start from all zeros. Probes serve every target, whichever they were made for. */
typedef struct {
    Probe *probes;
    size_t count;
} Dial;

typedef struct {
    double position;      /* the best guess so far */
    uint64_t probe_games; /* to play there next; 0 once the guess is good enough, or `is_beyond` */
    uint64_t check_games; /* to confirm it with */
    bool is_beyond;       /* the position is an end of the dial, and that is not far enough */
} Aim;

/* The results must be of seeds that no other probe used. */
void dial_add(Dial *dial, double position, const Tally *results);

/* `target` is a score between 0 and 1, and `tolerance` how far from it the true score may be. */
Aim dial_aim(const Dial *dial, double target, double tolerance);

void dial_destroy(Dial *dial);

#endif
