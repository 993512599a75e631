/* Turns the time on the clock into steps of a match. */
#ifndef KUMITE_PACE_H
#define KUMITE_PACE_H

#include <math.h>
#include <stdint.h>

#include "harness/run/clock.h"

enum { PACE_SLOWEST = -2, PACE_FASTEST = 6 };

typedef struct {
    double steps_per_second;
    int doublings; /* of the speed */
    bool paused;
    double read_at, fraction; /* of a step, that has passed since the last whole one */
} Pace;

static inline double pace_speed(const Pace *pace) {
    return ldexp(1, pace->doublings);
}

/* The steps that have come due since the last call. After a stall, play goes on from where it stood. */
static inline int64_t pace_due(Pace *pace) {
    const double longest_frame = 0.15;
    double now = clock_seconds(), passed = fmin(now - pace->read_at, longest_frame), whole = 0;
    pace->read_at = now;
    if (!pace->paused)
        pace->fraction = modf(pace->fraction + passed * pace->steps_per_second * pace_speed(pace), &whole);
    return (int64_t)whole;
}

/* + and - change the speed. */
static inline void pace_take_key(Pace *pace, int key) {
    pace->doublings += (key == '+' || key == '=') && pace->doublings < PACE_FASTEST;
    pace->doublings -= key == '-' && pace->doublings > PACE_SLOWEST;
}

#endif
