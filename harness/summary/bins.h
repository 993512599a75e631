/* Groups a sweep's points by their value of one factor. */
#ifndef KUMITE_BINS_H
#define KUMITE_BINS_H

#include <jansson.h>

typedef struct {
    size_t count;
    size_t *of_point;
    json_t *values; /* of the bins, rising: a label, a number, or the middle of several numbers */
} Bins;

/* `factor` and `points` are a summary's. Each value has its own bin, unless there are over `most` numbers. */
Bins bins_of(const json_t *factor, const json_t *points, size_t most);

void bins_destroy(Bins *bins);

#endif
