/* Flow fields: the cost from every cell to a goal, worked out once and shared by all who go there.

   A field over the whole map is kept on a coarse layer, whose cells are square blocks. Near the goal, a
   unit changes to the fine layer: a field with a `limit`, or a wave (see window.h) if the way keeps
   changing. */
#ifndef KUMITE_RTS_PATH_H
#define KUMITE_RTS_PATH_H

#include "games/rts/grid.h"

enum {
    PATH_BLOCKED = 0, /* in a map of costs; any other entry is the cost of crossing that cell */
    PATH_MAX_COST = 15,
    PATH_FAR = 0xFFFF, /* in a field: no way to the goal, within the limit */
    PATH_MAX_CELLS = 0xFFFF,
};

/* A layer of a map: a cost for each cell of the grid. */
typedef struct {
    Grid grid;
    const uint8_t *costs;
} Layer;

/* Fills `field` with the cost to the nearest goal, up to `limit` (PATH_FAR for the whole map). Goals are
   cell indices, and may be blocked themselves. `field` and `scratch` have an entry for each cell. */
void path_build(Layer layer, const uint16_t *goals, uint32_t goal_count, uint16_t limit, uint16_t *field,
                uint16_t *scratch);

/* The coarse layer has a cell for each block of 2^shift by 2^shift. The map's sides are multiples of that. */
static inline Grid path_coarse_grid(Grid fine, int shift) {
    return (Grid){fine.width >> shift, fine.height >> shift};
}

static inline Cell path_block_of(Cell cell, int shift) {
    return cell_at(cell.x >> shift, cell.y >> shift);
}

#endif
