/* What the deciding unit knows, and how its sites and deeds are coded. */
#ifndef KUMITE_TACTICS_VIEW_H
#define KUMITE_TACTICS_VIEW_H

#include <assert.h>

#include "games/rts/tactics/units.h"
#include "games/rts/window.h"

typedef struct {
    uint32_t count;
    Cell cells[TACTICS_MAX_UNITS];
    uint16_t ids[TACTICS_MAX_UNITS];
} Crowd;

/* What the deciding unit found when it searched. The windows have the unit in their middle. */
typedef struct {
    Window vacant; /* ground with no ally on it, and no enemy that the unit knows of */
    Window reach;  /* where it can move to */
    Cell centre;
    int32_t move;
    uint32_t usable; /* a bit for each action that it has the MP or the item for */
    Crowd enemies;
    Crowd allies; /* those nearby; filled only if a usable action could touch them */
} View;

/* The sites of a unit's decision are all the cells of a rectangle round it, row by row. So a row of `legal`
   is a Window, and a column of features is a map. The rectangle is the first 15 rows of the window at
   view_corner(); or, for a short move, just 8 columns of its first 7 rows, which make a single word. */
enum { SHORT_MOVE = 3, SHORT_WIDTH = 8 };

static inline bool view_is_short(const View *view) {
    return view->move <= SHORT_MOVE;
}

static inline int view_radius(const View *view) {
    if (view_is_short(view))
        return SHORT_MOVE;
    return WINDOW_RADIUS;
}

static inline int view_rows(const View *view) {
    return 2 * view_radius(view) + 1;
}

static inline Cell view_corner(const View *view) {
    return cell_at(view->centre.x - view_radius(view), view->centre.y - view_radius(view));
}

static inline int view_width(const View *view) {
    if (view_is_short(view))
        return SHORT_WIDTH;
    return WINDOW_SIDE;
}

/* Turns a window that has the unit in its middle into the one at view_corner() of a short move, by dropping
   its first four rows and columns. */
WINDOW_FUNCTION Window view_short_sites(Window window) {
    static_assert(WINDOW_RADIUS == SHORT_MOVE + 4, "four rows are a word");
    return (Window)__builtin_shufflevector((WindowWords)window, (WindowWords){0}, 1, 2, 3, 7) >> 4;
}

/* A site's code is its place in that window. A deed's code is an action and the cell that it is aimed at. */
static inline Cell site_cell(Cell corner, uint32_t site) {
    return cell_at(corner.x + (int)(site % WINDOW_SIDE), corner.y + (int)(site / WINDOW_SIDE));
}

/* A byte for each coordinate is enough for the largest field. */
static inline uint32_t deed_code(uint32_t action, Cell aim) {
    return action << 16 | (uint32_t)(aim.y << 8 | aim.x);
}

static inline uint32_t deed_action(uint32_t deed) {
    return deed >> 16;
}

static inline Cell deed_aim(uint32_t deed) {
    return cell_at((uint8_t)deed, (uint8_t)(deed >> 8));
}

#endif
