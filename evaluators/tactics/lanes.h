/* Values are worked out as whole numbers, 16 at a time: of as many sites, or as many deeds. */
#ifndef KUMITE_TACTICS_LANES_H
#define KUMITE_TACTICS_LANES_H

#include "games/rts/window.h"

enum { LANES = WINDOW_SIDE };

/* A comparison gives a mask: -1 in each lane where it holds, and 0 in the others. */
typedef WindowRow Lanes;

/* Every lane is `value`. From the plain spelling, GCC makes slower code. */
WINDOW_FUNCTION Lanes lanes_of(int value) {
    return ((int16_t)value | WINDOW_COLUMNS) ^ (WINDOW_COLUMNS & (int16_t)~value);
}

/* The lanes as they are, or zeros. */
WINDOW_FUNCTION Lanes lanes_if(bool condition, Lanes lanes) {
    return lanes & (int16_t)-condition;
}

WINDOW_FUNCTION Lanes lanes_min(Lanes a, Lanes b) {
    Lanes is_less = a < b;
    return (is_less & a) | (~is_less & b);
}

WINDOW_FUNCTION Lanes lanes_abs(Lanes lanes) {
    return (lanes ^ lanes >> 15) - (lanes >> 15);
}

/* Writes the lanes as floats, times a factor. */
WINDOW_FUNCTION void lanes_store(float *column, Lanes lanes, float factor) {
    int16_t values[LANES];
    memcpy(values, &lanes, sizeof values);
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++)
        column[lane] = values[lane] * factor;
}

#endif
