/* The chains that one more digit could set off on a field. */
#ifndef KUMITE_PUZZLE_CHAINS_H
#define KUMITE_PUZZLE_CHAINS_H

#include "games/puzzle/field.h"

/* Of chains of two steps or more. An array for each figure, with an entry for each field. */
typedef struct {
    int32_t best[FIELD_PADDED_MOVES];  /* the most points, with any digit */
    int32_t total[FIELD_PADDED_MOVES]; /* the most with each of the nine, added up */
    int32_t steps[FIELD_PADDED_MOVES]; /* of the longest, after its first */
} Chains;

/* `wanted` has a bit for each of up to FIELD_MOVES fields. The others get zeros. */
void chains_find(const Field *fields, uint32_t wanted, Target target, Chains *chains);

#endif
