#include "games/rts/sight.h"

const char *const sight_labels[] = {"distance", "line", "shared", nullptr};

bool sight_is_clear(Grid grid, const uint8_t *opaque, Cell from, Cell to) {
    int across = abs(to.x - from.x);
    int down = abs(to.y - from.y);
    int x_step = to.x < from.x ? -1 : 1;
    int y_step = to.y < from.y ? -grid.width : grid.width;
    bool flat = across >= down;
    int length = flat ? across : down, rise = flat ? down : across;
    int forward = flat ? x_step : y_step, sideways = flat ? y_step : x_step;

    /* `drift` is how far the line is from the middle of the cell, where `length` is half a cell. */
    int index = (int)grid_index(grid, from);
    int drift = 0;
    bool stopped = false;
    for (int step = 1; step < length; step++) {
        drift += 2 * rise;
        int turns = drift > length;
        drift -= turns * 2 * length;
        index += forward + turns * sideways;
        stopped |= (opaque[index] != 0) & (opaque[index + (drift == length) * sideways] != 0);
    }
    return !stopped;
}
