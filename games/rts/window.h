/* Sets of cells, 16 by 16 at a time: the fine layer, on which a unit's neighbourhood is a single vector.

   A plane has a bit for each cell of a map, a stencil has a bit for each cell of a range, and either gives
   the Window at any corner in two loads. Reach, sight and short paths are then a few bit operations. */
#ifndef KUMITE_RTS_WINDOW_H
#define KUMITE_RTS_WINDOW_H

#include <string.h>

#include "games/rts/range.h"

/* Vectors are passed differently with and without AVX, so a function that takes or returns one must vanish
   into its caller. The compiler's warning about that is then beside the point. */
#define WINDOW_FUNCTION static inline __attribute__((always_inline))
#pragma GCC diagnostic ignored "-Wpsabi"

enum {
    WINDOW_SIDE = 16,
    WINDOW_CELLS = WINDOW_SIDE * WINDOW_SIDE,
    WINDOW_RADIUS = 7, /* the largest range that fits in one */
    PLANE_MARGIN = 16, /* a window's corner may be this far above or left of the map */
    STENCIL_MAX_RADIUS = 15,
    STENCIL_SIDE = 64,
    STENCIL_MIDDLE = STENCIL_SIDE / 2,
    WAVE_FAR = 15,
};

/* Bit x of element y is the cell that is x to the right of the corner, and y below it. */
typedef uint16_t Window __attribute__((vector_size(32)));

/* The same bits, four rows to a word. */
typedef uint64_t WindowWords __attribute__((vector_size(32)));

/* A number for each cell of one row of a window. */
typedef int16_t WindowRow __attribute__((vector_size(32)));

#define WINDOW_COLUMNS ((WindowRow){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

/* Without the last row and column, a window reaches equally far in every direction from its middle. */
static const Window WINDOW_FRAME = {0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF,
                                    0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0};
static const Window WINDOW_MIDDLE = {0, 0, 0, 0, 0, 0, 0, 1 << WINDOW_RADIUS};

/* The corner of the window that has `cell` in its middle. */
static inline Cell window_corner(Cell cell) {
    return cell_at(cell.x - WINDOW_RADIUS, cell.y - WINDOW_RADIUS);
}

WINDOW_FUNCTION bool window_is_empty(Window window) {
    typedef uint64_t Half __attribute__((vector_size(16)));
    WindowWords words = (WindowWords)window;
    Half half = __builtin_shufflevector(words, words, 0, 1) | __builtin_shufflevector(words, words, 2, 3);
    return !(half[0] | half[1]);
}

/* Adds the cells to a list, row by row, and returns its new length. There is one loop, and not one for each
   word, because the end of every loop is a branch that the processor cannot foresee. */
WINDOW_FUNCTION uint32_t window_list(Window window, Cell corner, Cell *cells, uint32_t count) {
    uint64_t words[4];
    memcpy(words, &window, sizeof words);
    uint32_t second = count + (uint32_t)__builtin_popcountll(words[0]);
    uint32_t third = second + (uint32_t)__builtin_popcountll(words[1]);
    uint32_t fourth = third + (uint32_t)__builtin_popcountll(words[2]);
    for (uint32_t end = fourth + (uint32_t)__builtin_popcountll(words[3]); count < end; count++) {
        int word = (count >= second) + (count >= third) + (count >= fourth);
        int bit = word * 64 + __builtin_ctzll(words[word]);
        words[word] &= words[word] - 1;
        cells[count] = cell_at(corner.x + (bit & 15), corner.y + (bit >> 4));
    }
    return count;
}

WINDOW_FUNCTION int window_count(Window window) {
    WindowWords words = (WindowWords)window;
    return __builtin_popcountll(words[0]) + __builtin_popcountll(words[1]) + __builtin_popcountll(words[2]) +
           __builtin_popcountll(words[3]);
}

/* The cells, and those a step from them. */
WINDOW_FUNCTION Window window_grow(Window window) {
    Window none = {0};
    Window down =
        __builtin_shufflevector(none, window, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    Window up = __builtin_shufflevector(window, none, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    return (window | window << 1 | window >> 1) | (up | down);
}

/* Where `steps` steps through open cells can lead. */
WINDOW_FUNCTION Window window_flood(Window from, Window open, int steps) {
    for (int step = 0; step < steps; step++)
        from |= window_grow(from) & open;
    return from;
}

/* Bits are kept in upright strips, 16 columns wide and `height` rows high, so that rows are neighbours in
   memory. This takes the window at (x, y) of such strips. */
WINDOW_FUNCTION Window strips_window(const uint16_t *strips, int height, int x, int y) {
    Window left, right;
    memcpy(&left, strips + (x >> 4) * height + y, sizeof left);
    memcpy(&right, strips + ((x >> 4) + 1) * height + y, sizeof right);
    return left >> (x & 15) | right << 1 << (~x & 15); /* in two shifts, since one by 16 is undefined */
}

/* A margin above and below the map, and room for a window whose corner is in the lower one. */
static inline int plane_rows(Grid grid) {
    return grid.height + 2 * PLANE_MARGIN + WINDOW_SIDE;
}

/* A plane is an array of this many uint16_t. All zero, it is empty. It has four strips more than the map
   fills: one for each margin, one for the map's last columns, and the second one that a window reads. */
static inline uint32_t plane_size(Grid grid) {
    return (uint32_t)((grid.width / WINDOW_SIDE + 4) * plane_rows(grid));
}

static inline void plane_flip(uint16_t *plane, Grid grid, Cell cell) {
    int strip = (cell.x + PLANE_MARGIN) >> 4;
    plane[strip * plane_rows(grid) + cell.y + PLANE_MARGIN] ^= (uint16_t)(1U << (cell.x & 15));
}

/* The corner is within PLANE_MARGIN of the map. Cells off the map are not in the plane. */
WINDOW_FUNCTION Window plane_window(const uint16_t *plane, Grid grid, Cell corner) {
    return strips_window(plane, plane_rows(grid), corner.x + PLANE_MARGIN, corner.y + PLANE_MARGIN);
}

/* A range, drawn once in the middle of a square of bits. The last strip is only ever a window's second. */
typedef struct {
    uint16_t strips[(STENCIL_SIDE / WINDOW_SIDE + 1) * STENCIL_SIDE];
} Stencil;

/* What the range can cover from anywhere within `steps` steps of the centre. */
void stencil_init_after_steps(Stencil *stencil, Range range, int steps);

static inline void stencil_init(Stencil *stencil, Range range) {
    stencil_init_after_steps(stencil, range, 0);
}

/* The cells of the window at `corner` that are in range of `centre`, wherever that is. A corner off the
   square, on either side, is moved to the square's last rows or columns, which are empty. */
WINDOW_FUNCTION Window stencil_window(const Stencil *stencil, Cell centre, Cell corner) {
    const unsigned last = STENCIL_SIDE - WINDOW_SIDE;
    unsigned x = (unsigned)(corner.x - centre.x + STENCIL_MIDDLE);
    unsigned y = (unsigned)(corner.y - centre.y + STENCIL_MIDDLE);
    return strips_window(stencil->strips, STENCIL_SIDE, (int)(x < last ? x : last),
                         (int)(y < last ? y : last));
}

/* For each cell of a window, the steps through open cells to the nearest goal, up to WAVE_FAR. */
typedef struct {
    Window digits[4]; /* of that number, in binary */
} Wave;

/* The wave stops soon after it has covered `wanted`, so other cells may come out as WAVE_FAR.

   A cell's distance is the number of steps at which it has not been reached. Once reached it stays so, and
   therefore binary digit d of that number flips at every 2^d-th such step. A round of the loop takes four
   steps, and `first` to `fourth` are what has been reached at each. */
WINDOW_FUNCTION void wave_spread(Wave *wave, Window goals, Window open, Window wanted) {
    Window first = goals, third, ones = {0}, twos = {0}, fours = {0}, eights = {0};
    open |= goals;
    for (int step = 4;; step += 4) {
        Window second = window_grow(first) & open;
        third = window_grow(second) & open;
        ones ^= ~(first ^ second ^ third);
        twos ^= ~second;
        bool covers_wanted = window_is_empty(wanted & ~third), is_stuck = window_is_empty(second ^ third);
        if ((covers_wanted | is_stuck) || step > WAVE_FAR)
            break;
        Window fourth = window_grow(third) & open;
        ones ^= ~fourth;
        twos ^= ~fourth;
        fours ^= ~fourth;
        if (step == 8)
            eights = ~fourth;
        first = window_grow(fourth) & open;
    }
    *wave = (Wave){{ones | ~third, twos | ~third, fours | ~third, eights | ~third}};
}

/* -1 for each cell that is in a row of a window, and 0 for the others. */
WINDOW_FUNCTION WindowRow window_unpack(uint16_t row) {
    const Window column = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return (row & column) == column;
}

#endif
