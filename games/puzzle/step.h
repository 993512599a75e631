/* The parts of one step of a chain: what fires, what goes, what falls, and which operators may fire next.
   They are inline, so that they become part of their caller's vectorised loop. */
#ifndef KUMITE_PUZZLE_STEP_H
#define KUMITE_PUZZLE_STEP_H

#include "games/puzzle/field.h"

typedef uint8_t Column __attribute__((vector_size(LANE_BITS), may_alias));
enum { HALF_COLUMN = LANE_BITS / 2 };

/* Tables, so that a step needs no branch. They are filled before main(), and are then read-only. */
extern uint8_t step_results[OPERATORS][BLOCK_KINDS][PLANE_BITS];
extern uint8_t step_points[TARGETS][PLANE_BITS]; /* for a result in the first step; 0 unless it is a hit */

/* For each set of rows that a column may lose, the row that each of its blocks falls from: first for gaps in
   its upper half, then for those in the lower. The top row is always empty. */
extern Column step_upper_falls[1 << HALF_COLUMN], step_lower_falls[1 << HALF_COLUMN];

typedef struct {
    uint32_t left, right, above, below;
} Neighbours;

typedef struct {
    uint32_t result; /* 0 if the operator does not fire */
    bool is_across;
} Calculation;

typedef struct {
    Plane fired, hit; /* the operators that give a result, and those of them whose result is a hit */
    Plane across;     /* of the fired ones, those that work left to right */
} Step;

/* What a step leaves to be done. */
typedef struct {
    Plane gone;    /* where the blocks that went stood */
    Plane cleared; /* the garbage among them */
    Plane suspects;
} Aftermath;

/* The operators that stand between two numbers, where any of the three cells has changed. No other can fire,
   so most moves need no arithmetic at all. */
static inline Plane step_suspects(Plane numbers, Plane operators, Plane changed) {
    Plane across = plane_left(numbers) & plane_right(numbers) & (changed | plane_beside(changed));
    Plane down = plane_up(numbers) & plane_down(numbers) & (plane_down(changed) | plane_up(changed));
    return operators & (across | down);
}

static inline Neighbours step_neighbours(const Field *field, uint32_t cell) {
    return (Neighbours){field_block(field, cell, -LANE_BITS), field_block(field, cell, LANE_BITS),
                        field_block(field, cell, 1), field_block(field, cell, -1)};
}

/* Across if that gives a result, and otherwise down. */
static inline Calculation step_calculate(uint32_t operation, Neighbours blocks) {
    uint32_t across = step_results[operation - BLOCK_ADD][blocks.left][blocks.right];
    uint32_t down = step_results[operation - BLOCK_ADD][blocks.above][blocks.below];
    return (Calculation){across | (down & -(uint32_t)!across), across != 0};
}

static inline void step_add(Step *step, Plane cell, bool fires, bool hits, bool is_across) {
    step->fired |= plane_if(fires, cell);
    step->hit |= plane_if(hits, cell);
    step->across |= plane_if(is_across, cell);
}

static inline Plane step_operands(Plane operators, Plane across) {
    Plane down = operators & ~across;
    return plane_beside(operators & across) | plane_up(down) | plane_down(down);
}

/* Closes the lowest gap of every column at once, and returns the gaps that are left. In each lane, `x | -x`
   is the lowest bit of x and all the rows above it. */
static inline Plane step_close_gaps(Outline *outline, Plane gaps) {
    Plane above = gaps | -gaps;
    outline->filled ^= (outline->filled ^ plane_down(outline->filled)) & above;
    outline->numbers ^= (outline->numbers ^ plane_down(outline->numbers)) & above;
    outline->operators ^= (outline->operators ^ plane_down(outline->operators)) & above;
    outline->heights -= above >> (LANE_BITS - 1);
    return plane_down(gaps & (gaps - 1));
}

/* Does the step to an outline. step_let_fall() then does it to the blocks, once they hold its results. */
static inline Aftermath step_settle(Outline *outline, Step step) {
    Plane blasted = step.hit | step_operands(step.hit, step.across);
    Plane cleared = plane_around(blasted) & outline->filled & ~(outline->numbers | outline->operators);
    Plane gone = step_operands(step.fired, step.across) | step.hit | cleared, gaps = gone;
    outline->numbers |= step.fired;
    outline->operators ^= step.fired;
    /* A column seldom loses more than three blocks, and a wrong guess at a branch costs more than a pass. */
    do
        gaps = step_close_gaps(outline, step_close_gaps(outline, step_close_gaps(outline, gaps)));
    while (plane_any(gaps));
    return (Aftermath){gone, cleared,
                       step_suspects(outline->numbers, outline->operators, gone | -gone | step.fired)};
}

/* The two compilers have different names for a shuffle whose order is not a constant. */
#ifdef __clang__
#define COLUMN_SHUFFLE __builtin_shufflevector
#else
#define COLUMN_SHUFFLE __builtin_shuffle
#endif

static inline void step_let_fall(Field *field, Plane gone) {
    Column *columns = (Column *)field->blocks;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        Column upper = COLUMN_SHUFFLE(columns[column], step_upper_falls[gone[column] >> HALF_COLUMN]);
        columns[column] = COLUMN_SHUFFLE(upper, step_lower_falls[(uint8_t)gone[column]]);
    }
}

#endif
