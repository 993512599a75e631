/* What a unit can see. */
#ifndef KUMITE_RTS_SIGHT_H
#define KUMITE_RTS_SIGHT_H

#include "games/rts/range.h"

typedef enum {
    SIGHT_DISTANCE, /* whatever is in range */
    SIGHT_LINE,     /* and not behind an obstacle */
    SIGHT_SHARED,   /* and whatever an ally sees in that way */
} SightModel;

/* Names the models, for an Option. */
extern const char *const sight_labels[];

/* Whether every cell strictly between two others is 0 in `opaque`. It is the same in both directions, and
   on a mirrored map: a line that passes exactly between two cells is stopped only if both are opaque. */
bool sight_is_clear(Grid grid, const uint8_t *opaque, Cell from, Cell to);

#endif
