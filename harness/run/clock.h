/* Time, for pacing commits and for showing progress. No stored result depends on it. */
#ifndef KUMITE_CLOCK_H
#define KUMITE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. */
static inline double clock_seconds() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The moment so many seconds from now, as pthread_cond_timedwait() takes it. */
static inline struct timespec clock_deadline(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long nanoseconds = now.tv_nsec + (long long)(seconds * 1e9);
    return (struct timespec){.tv_sec = now.tv_sec + nanoseconds / 1000000000,
                             .tv_nsec = nanoseconds % 1000000000};
}

#endif
