/* One step of a chain, as far as it can be told from a field's outline: what goes, what falls, and which
   operators may fire next. It is inline, so that it becomes part of its caller's vectorised loop. */
#ifndef KUMITE_PUZZLE_STEP_H
#define KUMITE_PUZZLE_STEP_H

#include "games/puzzle/field.h"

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

static inline Plane step_operands(Plane operators, Plane across) {
    Plane down = operators & ~across;
    return plane_beside(operators & across) | plane_up(down) | plane_down(down);
}

/* Closes the lowest gap of every column at once. */
static inline Plane step_close_gaps(Outline *outline, Plane gaps) {
    Plane above = gaps | -gaps;
    outline->filled ^= (outline->filled ^ plane_down(outline->filled)) & above;
    outline->numbers ^= (outline->numbers ^ plane_down(outline->numbers)) & above;
    outline->operators ^= (outline->operators ^ plane_down(outline->operators)) & above;
    outline->heights -= above >> (LANE_BITS - 1);
    return plane_down(gaps & (gaps - 1));
}

static inline Aftermath step_settle(Outline *outline, Step step) {
    Plane blasted = step.hit | step_operands(step.hit, step.across);
    Plane cleared = plane_around(blasted) & outline->filled & ~(outline->numbers | outline->operators);
    Plane gone = step_operands(step.fired, step.across) | step.hit | cleared, gaps = gone;
    outline->numbers |= step.fired;
    outline->operators ^= step.fired;
    /* A column seldom loses more than three blocks, and a branch that guesses wrong costs more than a pass.
     */
    do
        gaps = step_close_gaps(outline, step_close_gaps(outline, step_close_gaps(outline, gaps)));
    while (plane_any(gaps));
    return (Aftermath){gone, cleared,
                       step_suspects(outline->numbers, outline->operators, gone | -gone | step.fired)};
}

#endif
