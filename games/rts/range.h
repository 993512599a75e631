/* The shapes in which weapons reach, spells burst and units see. */
#ifndef KUMITE_RTS_RANGE_H
#define KUMITE_RTS_RANGE_H

#include "games/rts/grid.h"

typedef enum { RANGE_DIAMOND, RANGE_SQUARE, RANGE_CIRCLE } RangeShape;

typedef struct {
    uint8_t shape;  /* a RangeShape */
    uint8_t radius; /* 0 is the centre alone */
} Range;

static inline bool range_covers(Range range, Cell centre, Cell cell) {
    int across = abs(cell.x - centre.x);
    int down = abs(cell.y - centre.y);
    if (range.shape == RANGE_DIAMOND)
        return across + down <= range.radius;
    if (range.shape == RANGE_SQUARE)
        return (across > down ? across : down) <= range.radius;
    /* Half a cell is added to the radius, or a single cell would stick out at each side. */
    return across * across + down * down <= range.radius * (range.radius + 1);
}

/* How far the range goes to each side, in the row that is `down` rows from its centre. -1 beyond it. */
static inline int range_half_width(Range range, int down) {
    int across = range.radius;
    while (across >= 0 && !range_covers(range, cell_at(0, 0), cell_at(across, down)))
        across--;
    return across;
}

#endif
