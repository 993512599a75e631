/* Counts how many of each contest's matches differ: exactly, in linear time, and in little memory. */
#ifndef KUMITE_DISTINCT_H
#define KUMITE_DISTINCT_H

#include <stdint.h>
#include <stdio.h>

#include "games/base/problem.h"

/* Start from all zeros. */
typedef struct {
    struct DistinctBlock *latest; /* of each pile */
    FILE *file;                   /* a temporary one, made when a block is first full */
    int error;                    /* from the file, or 0 */
} Distinct;

void distinct_add(Distinct *distinct, int64_t contest, uint64_t hash);

/* Adds the number of different hashes in each contest to `counts[contest]`. More may be added afterwards. */
bool distinct_count(const Distinct *distinct, int64_t *counts, Problem *problem);

void distinct_destroy(Distinct *distinct);

#endif
