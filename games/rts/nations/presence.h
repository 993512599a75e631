/* Who is where, as planes of bits: all the enemies around a cell are found in a few vector operations. */
#ifndef KUMITE_NATIONS_PRESENCE_H
#define KUMITE_NATIONS_PRESENCE_H

#include "games/rts/nations/war.h"

enum { EVERYBODY = -1 };

static inline uint16_t *presence_plane(const War *war, int nation, int tier) {
    return (uint16_t *)store_all(&war->store, OBJECT_PLANE) +
           (uint32_t)((nation + 1) * TIER_COUNT + tier) * plane_size(war->grid);
}

/* Marks a nation's piece as there, or as gone. One that is near the seam of the world is also marked in the
   margin on the other side, so that a window never has to wrap. */
static inline void presence_flip(War *war, int nation, int tier, Cell cell) {
    Grid grid = war->grid;
    uint16_t *all = presence_plane(war, EVERYBODY, tier), *own = presence_plane(war, nation, tier);
    plane_flip(all, grid, cell);
    plane_flip(own, grid, cell);
    if (cell.x < TROOP_SIGHT || cell.x >= grid.width - TROOP_SIGHT) {
        Cell echo = cell_at(cell.x < TROOP_SIGHT ? cell.x + grid.width : cell.x - grid.width, cell.y);
        plane_flip(all, grid, echo);
        plane_flip(own, grid, echo);
    }
}

/* The window about `cell`, with every piece of a tier that is not this nation's. */
WINDOW_FUNCTION Window presence_of_enemies(const War *war, int nation, int tier, Cell cell) {
    Cell corner = window_corner(cell);
    Window all = plane_window(presence_plane(war, EVERYBODY, tier), war->grid, corner);
    return nation == NOBODY ? all : all ^ plane_window(presence_plane(war, nation, tier), war->grid, corner);
}

/* The offset from the middle of a window to the nearest of its cells, of which it has one at least. `salt` is
   any number: it settles ties, so that no direction is favoured. */
WINDOW_FUNCTION Cell presence_nearest(Window window, uint32_t salt) {
    Cell cells[WINDOW_CELLS];
    uint32_t count = window_list(window, window_corner(cell_at(0, 0)), cells, 0), best = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t distance = (uint32_t)(cells[i].x * cells[i].x + cells[i].y * cells[i].y);
        uint32_t key = distance << 8 | ((i ^ salt) & 255); /* the salt comes off again below */
        best = key < best ? key : best;
    }
    return cells[(best ^ salt) & 255];
}

#endif
