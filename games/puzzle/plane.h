/* A set of cells of one field, in one 128-bit vector: a 16-bit lane for each column, and a bit for each row
   from the floor up. The eighth lane and the top rows are spare, and stand for the walls. */
#ifndef KUMITE_PUZZLE_PLANE_H
#define KUMITE_PUZZLE_PLANE_H

#include <stdbool.h>
#include <stdint.h>

enum { COLUMNS = 7, ROWS = 12, CENTER = 3, LANES = 8, LANE_BITS = 16, PLANE_BITS = LANES * LANE_BITS };

typedef uint16_t Plane __attribute__((vector_size(16)));
typedef uint64_t PlaneHalves __attribute__((vector_size(16)));

/* A cell's number is its bit in a plane. */
static inline uint32_t cell_at(uint32_t column, uint32_t row) {
    return column * LANE_BITS + row;
}

static inline Plane plane_right(Plane plane) {
    return __builtin_shufflevector(plane, (Plane){0}, 8, 0, 1, 2, 3, 4, 5, 6);
}

static inline Plane plane_left(Plane plane) {
    return __builtin_shufflevector(plane, (Plane){0}, 1, 2, 3, 4, 5, 6, 7, 8);
}

static inline Plane plane_up(Plane plane) {
    return plane << 1;
}

static inline Plane plane_down(Plane plane) {
    return plane >> 1;
}

static inline Plane plane_beside(Plane plane) {
    return plane_left(plane) | plane_right(plane);
}

/* The cells that share an edge with any of these. */
static inline Plane plane_around(Plane plane) {
    return plane_beside(plane) | plane_up(plane) | plane_down(plane);
}

/* Every cell inside the walls. */
static inline Plane plane_field(void) {
    const uint16_t full = (1 << ROWS) - 1;
    return (Plane){full, full, full, full, full, full, full, 0};
}

/* The plane if `condition` holds, and otherwise no cells, without a branch. */
static inline Plane plane_if(bool condition, Plane plane) {
    static const Plane MASKS[2] = {{0}, {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    return plane & MASKS[condition];
}

static inline bool plane_any(Plane plane) {
    return (((PlaneHalves)plane)[0] | ((PlaneHalves)plane)[1]) != 0;
}

static inline int32_t plane_count(Plane plane) {
    return __builtin_popcountll(((PlaneHalves)plane)[0]) + __builtin_popcountll(((PlaneHalves)plane)[1]);
}

/* Adds up lanes that hold small numbers: the multiplication gathers them in its top 16 bits. */
static inline int32_t plane_sum(Plane lanes) {
    uint64_t halves = ((PlaneHalves)lanes)[0] + ((PlaneHalves)lanes)[1];
    return (int32_t)(halves * UINT64_C(0x0001000100010001) >> 48);
}

/* The last cell of a plane that has any: the highest of its rightmost column. */
static inline uint32_t plane_last(Plane plane) {
    uint64_t low = ((PlaneHalves)plane)[0], high = ((PlaneHalves)plane)[1], in_high = high != 0;
    return (uint32_t)(in_high * 64 + 63) - (uint32_t)__builtin_clzll(high | (low & (in_high - 1)));
}

/* Each cell as a plane of its own. */
extern const Plane plane_of_cell[PLANE_BITS];

#endif
