/* The puzzle as people see it: the fields side by side, with NEXT between them. */
#ifndef KUMITE_PUZZLE_PICTURE_H
#define KUMITE_PUZZLE_PICTURE_H

#include "games/puzzle/puzzle.h"

enum {
    PICTURE_GAP = 3,           /* between the fields */
    PICTURE_HEIGHT = ROWS + 6, /* a score, two rows for the piece, the field, a ruler and two remarks */
    PICTURE_PIECE_ROW = ROWS,  /* where a piece waits, counted from the floor */
};

/* A piece on its way down: a move's site, and the row of its first block. */
typedef struct {
    int32_t column, side, row;
} Pose;

static inline int32_t pose_second_column(Pose pose) {
    return pose.column + (pose.side == SIDE_RIGHT) - (pose.side == SIDE_LEFT);
}

static inline int32_t pose_second_row(Pose pose) {
    return pose.row + (pose.side == SIDE_UP) - (pose.side == SIDE_DOWN);
}

static inline uint32_t pose_site(Pose pose) {
    return (uint32_t)(pose.column * SIDES + pose.side);
}

static inline int32_t picture_width(int32_t seats) {
    return seats * COLUMNS + PICTURE_GAP;
}

/* The draw hooks of the tasks. */
void picture_fields(const void *state, Canvas *canvas);
void picture_pieces(const void *state, Canvas *canvas);

/* Shows a seat's piece in this pose, not where it waits, and marks where it would land. */
void picture_falling(const Puzzle *puzzle, int32_t seat, Pose pose, Canvas *canvas);

/* The hooks of the Stage. The preview shows the piece landed, and what it sets off. */
void picture_preview(const void *state, Decision decision, Move move, Canvas *canvas);
Decider picture_identify(const void *state, Decision decision);
Spot picture_locate(const void *state, Decision decision, uint32_t site);
extern const char picture_legend[];

/* In controls.c. */
extern const Controls puzzle_controls;

#endif
