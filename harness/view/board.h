/* A scene in the terminal: a title, the part of the canvas that the camera sees, a panel, and two last
   lines. */
#ifndef KUMITE_BOARD_H
#define KUMITE_BOARD_H

#include "harness/view/cast.h"
#include "harness/view/scene.h"

typedef struct {
    Scene *scene;
    const Stage *stage;
    const Cast *cast;

    Spot corner, extent; /* of the camera, in cells */
    int cell_width;      /* in columns */
    int panel_column, panel_row;
    bool terse; /* captions are cut, not wrapped, to leave room in the panel */

    Spot cursor, anchor; /* a drag runs from the anchor to the cursor */
    bool dragging, cursor_hidden;
    bool camera_held; /* the mouse put the cursor there, so the camera does not follow it */
} Board;

/* Starts a frame of a scene that has been drawn: the title and the cells. False if the window is too
   small. */
bool board_begin(Board *board, const char *title);

/* Lays a heat from 0 to 1 over a cell, and under the sprites. */
void board_heat(const Board *board, Spot spot, double heat, bool starred);

/* The sprites, at a time in ticks; then the cursor, the players' names and the captions. */
void board_finish(Board *board, double time);

/* Adds a line to the panel, wrapped, as far as there is room. */
PRINTF_LIKE(3) void board_say(Board *board, int ink, const char *format, ...);

/* The last two lines. */
void board_foot(int ink, const char *status, const char *keys);

/* Puts the cursor on the cell, or the nearest on the canvas. The camera follows the cursor. */
void board_point(Board *board, Spot spot);

/* The middle of the camera. */
Spot board_middle(const Board *board);

typedef enum { POINTING_NOT, POINTING_MOVED, POINTING_DONE } Pointing;

/* Takes a key that moves the cursor, Enter (a click) or KEY_MOUSE. When a drag is done, it is in `anchor` and
   `cursor`. `foot_column` is set if the status line was clicked. */
Pointing board_take_key(Board *board, int key, int *foot_column);

/* Starts a drag at the cursor, or ends the one that is under way. */
Pointing board_grab(Board *board);

#endif
