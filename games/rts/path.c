#include "games/rts/path.h"

#include <assert.h>
#include <string.h>

enum { BUCKETS = PATH_MAX_COST + 1, NO_CELL = PATH_MAX_CELLS };

/* Dijkstra's search with a ring of buckets, one for each distance, each a list linked through `next`. A cost
   belongs to the cell that is entered, so the first way found to a cell is its best. */
typedef struct {
    const uint8_t *costs;
    uint16_t *field, *next;
    uint16_t first[BUCKETS];
    uint32_t queued, limit;
} Search;

static inline void search_queue(Search *search, uint32_t cell, uint32_t distance) {
    search->field[cell] = (uint16_t)distance;
    search->next[cell] = search->first[distance % BUCKETS];
    search->first[distance % BUCKETS] = (uint16_t)cell;
    search->queued++;
}

static inline void search_enter(Search *search, uint32_t cell, uint32_t from_distance) {
    uint32_t cost = search->costs[cell];
    if (search->field[cell] == PATH_FAR && cost != PATH_BLOCKED && from_distance + cost <= search->limit) {
        assert(cost <= PATH_MAX_COST);
        search_queue(search, cell, from_distance + cost);
    }
}

void path_build(Layer layer, const uint16_t *goals, uint32_t goal_count, uint16_t limit, uint16_t *field,
                uint16_t *scratch) {
    uint32_t size = grid_size(layer.grid), width = (uint32_t)layer.grid.width;
    assert(width > 0 && size <= PATH_MAX_CELLS);
    Search search = {.costs = layer.costs,
                     .field = field,
                     .next = scratch,
                     .limit = limit - (limit == PATH_FAR ? 1U : 0U)};
    memset(field, 0xFF, size * sizeof *field);
    memset(search.first, 0xFF, sizeof search.first);
    for (uint32_t goal = 0; goal < goal_count; goal++)
        if (field[goals[goal]] == PATH_FAR)
            search_queue(&search, goals[goal], 0);

    for (uint32_t distance = 0; search.queued > 0; distance++) {
        uint32_t cell = search.first[distance % BUCKETS];
        search.first[distance % BUCKETS] = NO_CELL;
        for (; cell != NO_CELL; cell = scratch[cell], search.queued--) {
            uint32_t x = cell % width;
            if (x > 0)
                search_enter(&search, cell - 1, distance);
            if (x + 1 < width)
                search_enter(&search, cell + 1, distance);
            if (cell >= width)
                search_enter(&search, cell - width, distance);
            if (cell + width < size)
                search_enter(&search, cell + width, distance);
        }
    }
}
