/* A rectangle of cells. Maps are the caller's own arrays, with an entry for each cell, row by row. */
#ifndef KUMITE_RTS_GRID_H
#define KUMITE_RTS_GRID_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { RTS_TICKS_PER_SECOND = 10 };

typedef struct {
    int16_t x, y;
} Cell;

typedef struct {
    int32_t width, height;
} Grid;

static inline Cell cell_at(int x, int y) {
    return (Cell){(int16_t)x, (int16_t)y};
}

static inline bool cell_equals(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y;
}

/* The steps between two cells with nothing in the way. A step goes along a row or a column. */
static inline int cell_distance(Cell a, Cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline uint32_t grid_size(Grid grid) {
    return (uint32_t)(grid.width * grid.height);
}

static inline bool grid_contains(Grid grid, Cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid.width && cell.y < grid.height;
}

static inline uint32_t grid_index(Grid grid, Cell cell) {
    return (uint32_t)(cell.y * grid.width + cell.x);
}

static inline Cell grid_cell(Grid grid, uint32_t index) {
    return cell_at((int)index % grid.width, (int)index / grid.width);
}

/* The same cell after half a turn of the map: how a symmetric map is drawn. */
static inline Cell grid_opposite(Grid grid, Cell cell) {
    return cell_at(grid.width - 1 - cell.x, grid.height - 1 - cell.y);
}

#endif
