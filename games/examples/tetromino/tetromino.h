/* The state of a game of tetrominoes, which tetromino.c plays and features.c reads. */
#ifndef TETROMINO_H
#define TETROMINO_H

#include <string.h>

#include "games/game.h"
#include "games/random.h"

enum {
    TETROMINO_RULES_VERSION = 1,
    WIDTH = 10,
    MAX_HEIGHT = 24,
    FULL_ROW = (1 << WIDTH) - 1, /* a row has a bit for each column, from the left */
    PIECE_SIZE = 4,
    MAX_PLACEMENTS = 34,
    LANE_COUNT = 16,
    PLACEMENT_ROOM = 3 * LANE_COUNT,
};

/* Sixteen placements are worked on at once, one in each lane. A comparison gives -1 or 0 in each. */
typedef int16_t Lanes __attribute__((vector_size(2 * LANE_COUNT)));

/* Where the piece would land, for each orientation and then each column. A site is an index into these. */
typedef struct {
    uint32_t count;
    uint64_t fitting; /* a bit for each that stays inside the field */
    int16_t bottom[PLACEMENT_ROOM], tallness[PLACEMENT_ROOM];
    int16_t rows[PIECE_SIZE][PLACEMENT_ROOM]; /* the piece's cells, from its bottom row up */
} Placements;

typedef struct {
    /* Left out of the hash: the pieces to come, which are hidden, and what follows from the rest. */
    Random random;
    Placements placements;
    int16_t heights[LANE_COUNT + PIECE_SIZE]; /* of the columns, with room to read a vector from any */
    int32_t stack_height;

    int64_t lines, pieces;
    int32_t height, piece_limit, piece;
    int16_t rows[MAX_HEIGHT + 1]; /* from the floor up; the last stays empty */
} Tetromino;

static inline Lanes lanes_load(const int16_t *first) {
    Lanes lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

static inline void lanes_store(int16_t *first, Lanes lanes) {
    memcpy(first, &lanes, sizeof lanes);
}

static inline Lanes lanes_choose(Lanes condition, Lanes if_true, Lanes if_false) {
    return (condition & if_true) | (~condition & if_false);
}

#endif
