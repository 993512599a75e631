/* A progress bar on standard error, drawn only if that is a terminal. */
#ifndef KUMITE_PROGRESS_H
#define KUMITE_PROGRESS_H

#include <stdint.h>

typedef struct {
    const char *activity;
    uint64_t total;
    uint64_t given; /* games that were done before it started */
    double started;
    bool drawn;
} Progress;

Progress progress_start(const char *activity, uint64_t total_games);
void progress_draw(Progress *progress, uint64_t games);

/* Wipes the bar. */
void progress_end(const Progress *progress);

#endif
