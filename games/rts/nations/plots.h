/* A set of the plots of one city, with a bit for each. Plot number = row × CITY_SIZE + column. */
#ifndef KUMITE_NATIONS_PLOTS_H
#define KUMITE_NATIONS_PLOTS_H

#include <stdbool.h>
#include <stdint.h>

enum { CITY_SIZE = 10, CITY_PLOTS = CITY_SIZE * CITY_SIZE };

typedef unsigned __int128 Plots;

#define PLOTS_ALL (((Plots)1 << CITY_PLOTS) - 1)
#define PLOTS_LEFT_EDGE (PLOTS_ALL / ((1 << CITY_SIZE) - 1))

static inline Plots plots_only(int plot) {
    return (Plots)1 << plot;
}

static inline bool plots_have(Plots plots, int plot) {
    return plots >> plot & 1;
}

static inline int plots_count(Plots plots) {
    return __builtin_popcountll((uint64_t)plots) + __builtin_popcountll((uint64_t)(plots >> 64));
}

/* The set must not be empty. */
static inline int plots_first(Plots plots) {
    return (uint64_t)plots ? __builtin_ctzll((uint64_t)plots) : 64 + __builtin_ctzll((uint64_t)(plots >> 64));
}

static inline Plots plots_grow_wide(Plots plots) {
    return plots | (plots & ~PLOTS_LEFT_EDGE) >> 1 | (plots << 1 & ~PLOTS_LEFT_EDGE & PLOTS_ALL);
}

static inline Plots plots_grow_tall(Plots plots) {
    return plots | plots >> CITY_SIZE | (plots << CITY_SIZE & PLOTS_ALL);
}

/* These plots, and the four beside each. */
static inline Plots plots_beside(Plots plots) {
    return plots_grow_wide(plots) | plots_grow_tall(plots);
}

/* These plots, and the eight around each. */
static inline Plots plots_around(Plots plots) {
    return plots_grow_tall(plots_grow_wide(plots));
}

#endif
