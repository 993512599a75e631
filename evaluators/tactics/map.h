/* A number for each site of a unit's turn, in the order of the sites. */
#ifndef KUMITE_TACTICS_MAP_H
#define KUMITE_TACTICS_MAP_H

#include "evaluators/tactics/family.h"

enum { SHORT_PARTS = 4, LONG_PARTS = 2 * WINDOW_RADIUS + 1 };

/* A part is a row of sites, or two rows of those of a short move. */
typedef struct {
    Lanes parts[LONG_PARTS];
} Map;

/* The unit that decides, and its sites. */
typedef struct {
    const Battle *battle;
    const View *view;
    uint32_t id;
    int32_t seat;
    Cell corner;
    bool is_short;
} Sites;

static inline int map_parts(const Sites *sites) {
    return sites->is_short ? SHORT_PARTS : LONG_PARTS;
}

static inline uint32_t map_size(const Sites *sites) {
    return (uint32_t)map_parts(sites) * LANES;
}

static inline void map_clear(const Sites *sites, Map *map) {
    for (int part = 0; part < map_parts(sites); part++)
        map->parts[part] = lanes_of(0);
}

/* Writes the map times a factor, if the column is in use. */
static inline void map_store(const Sites *sites, const Map *map, float factor, float *column) {
    if (column)
        for (int part = 0; part < map_parts(sites); part++)
            lanes_store(column + part * LANES, map->parts[part], factor);
}

/* The first eight lanes of each. */
WINDOW_FUNCTION Lanes part_of_rows(Lanes upper, Lanes lower) {
    return __builtin_shufflevector(upper, lower, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
}

#define EIGHT_OF(row) row, row, row, row, row, row, row, row
#define TWO_ROWS(cells, row) __builtin_shufflevector(cells, cells, EIGHT_OF(row), EIGHT_OF((row) + 1))

/* A mask of the sites of a part that are among `cells`, a window at the sites' corner. */
WINDOW_FUNCTION Lanes part_among(const Sites *sites, int part, Window cells) {
    if (!sites->is_short)
        return window_unpack(cells[part]);
    const Window column = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Window rows = part == 0   ? TWO_ROWS(cells, 0)
                  : part == 1 ? TWO_ROWS(cells, 2)
                  : part == 2 ? TWO_ROWS(cells, 4)
                              : TWO_ROWS(cells, 6);
    return (rows & column) == column;
}

WINDOW_FUNCTION void map_add(const Sites *sites, Map *map, Window cells, int amount) {
#pragma GCC unroll 4
    for (int part = 0; part < map_parts(sites); part++)
        map->parts[part] += part_among(sites, part, cells) & (int16_t)amount;
}

/* The same, for a window that has the unit in its middle. */
WINDOW_FUNCTION void map_add_around(const Sites *sites, Map *map, Window cells, int amount) {
    map_add(sites, map, sites->is_short ? view_short_sites(cells) : cells, amount);
}

/* The steps from each site of a part to a cell, with nothing in the way. */
WINDOW_FUNCTION Lanes part_distance(const Sites *sites, int part, Cell cell) {
    Lanes x = sites->is_short ? WINDOW_COLUMNS % SHORT_WIDTH : WINDOW_COLUMNS;
    Lanes y = sites->is_short ? WINDOW_COLUMNS / SHORT_WIDTH + (int16_t)(2 * part) : lanes_of(part);
    return lanes_abs(x + (int16_t)(sites->corner.x - cell.x)) +
           lanes_abs(y + (int16_t)(sites->corner.y - cell.y));
}

static inline void map_distance(const Sites *sites, Map *map, Cell cell) {
    for (int part = 0; part < map_parts(sites); part++)
        map->parts[part] = part_distance(sites, part, cell);
}

/* The steps to the nearest of `goals` that is vacant, in a window that has the unit in its middle. The way
   leads round allies as well as walls and enemies: a move is too short to cross a crowd, and a unit that
   tried would stand behind it for ever. */
WINDOW_FUNCTION void map_walk(const Sites *sites, Map *map, Window goals) {
    Wave wave;
    wave_spread(&wave, goals & sites->view->vacant, sites->view->vacant, sites->view->reach);
    map_clear(sites, map);
#pragma GCC unroll 4
    for (size_t digit = 0; digit < COUNT_OF(wave.digits); digit++)
        map_add_around(sites, map, wave.digits[digit], 1 << digit);
}

/* Fills the column of a feature that map_NAME() makes. A macro, since a function that is called through a
   pointer would not be inlined into the AVX2 version. */
#define MAP_FILL(sites, columns, name)                      \
    do {                                                    \
        Map map;                                            \
        if ((columns)[F_##name]) {                          \
            map_##name(sites, &map);                        \
            map_store(sites, &map, 1, (columns)[F_##name]); \
        }                                                   \
    } while (0)

#endif
