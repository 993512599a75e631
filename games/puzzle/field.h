/* One player's field, and what happens when a piece lands on it. */
#ifndef KUMITE_PUZZLE_FIELD_H
#define KUMITE_PUZZLE_FIELD_H

#include <stdalign.h>

#include "games/puzzle/block.h"
#include "games/puzzle/plane.h"

/* What kind of block each cell holds. It answers questions about shapes, for all cells at once. */
typedef struct {
    Plane filled, numbers, operators;
    Plane heights; /* a number in each lane */
} Outline;

typedef struct {
    union {
        Outline outline;
        struct {
            Plane filled, numbers, operators, heights; /* the same, for short */
        };
    };
    uint8_t blocks[PLANE_BITS];
} Field;

typedef struct {
    uint8_t first, second, target;
} Piece;

/* A move's site is its column x SIDES + the side on which the second block sits. */
enum { SIDE_UP, SIDE_RIGHT, SIDE_DOWN, SIDE_LEFT, SIDES };
enum { FIELD_MOVES = 4 * COLUMNS - 2 };

enum { FIELD_PADDED_MOVES = 32 };

/* What each of several moves led to. The figures stand in arrays, ready to become an evaluator's columns. */
typedef struct {
    Field fields[FIELD_MOVES] __attribute__((aligned(64)));
    int32_t center_height[FIELD_PADDED_MOVES];

    /* Over all chain steps. */
    int32_t hits[FIELD_PADDED_MOVES], calculations[FIELD_PADDED_MOVES], garbage_cleared[FIELD_PADDED_MOVES];
    int32_t points[FIELD_PADDED_MOVES], chain[FIELD_PADDED_MOVES];
} Drops;

/* Every move. When both blocks are equal, only the first half exist. */
extern const uint32_t field_moves[FIELD_MOVES];

/* A bit for each of field_moves that is legal. */
uint32_t field_legal_moves(const Field *field);

/* Plays up to FIELD_MOVES moves, each on its own copy of a field in which nothing is about to fire. */
void field_drop(const Field *field, Piece piece, const uint32_t *sites, uint32_t count, Drops *drops);

/* Puts a block on top of a column, and lets nothing fire. */
void field_stack(Field *field, uint32_t column, uint32_t block);

/* Whether the operator in this cell would fire. */
bool field_fires(const Field *field, uint32_t cell);

/* The block `offset` cells away, or BLOCK_NONE up to one column or two rows beyond the walls and floor. */
static inline uint32_t field_block(const Field *field, uint32_t cell, int32_t offset) {
    return field->blocks[(cell + (uint32_t)offset) % PLANE_BITS];
}

/* The blocks, as many at a time as AVX2 takes. */
typedef uint8_t Chunk __attribute__((vector_size(32), aligned(1), may_alias));

/* memcpy() would move half as much at a time. */
static inline void field_copy_blocks(Field *copy, const Field *field) {
    for (uint32_t i = 0; i < sizeof field->blocks / sizeof(Chunk); i++)
        ((Chunk *)copy->blocks)[i] = ((const Chunk *)field->blocks)[i];
}

static inline Plane field_garbage(const Field *field) {
    return field->filled & ~(field->numbers | field->operators);
}

#endif
