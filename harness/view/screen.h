/* The terminal, taken over for a viewer. One can be open at a time. */
#ifndef KUMITE_SCREEN_H
#define KUMITE_SCREEN_H

#include <curses.h>

#include "games/base/problem.h"

enum { SCREEN_LEAST_COLUMNS = 80, SCREEN_LEAST_ROWS = 24, SCREEN_ESCAPE = 27 };

/* Fails, with the terminal as it was, if there is none or it will not do. From here on Ctrl-C only raises the
   interrupt flag, and a crash restores the terminal too. */
bool screen_open(Problem *problem);
void screen_close();

/* Starts a frame. False, with a message shown in its place, if the window has become too small. */
bool screen_begin();

/* Shows the frame, and waits a moment for a key. ERR if there is none; Enter is '\n'. */
int screen_key();

/* What the mouse did, when the key was KEY_MOUSE. */
MEVENT screen_mouse();

/* Set how what follows is drawn: in an ink on a tint, dark on a tile of an ink, or on a heat from 0 to 1. */
void screen_ink(int ink, int tint);
void screen_tile(int ink);
void screen_heat(double heat);

/* Writes any text, cut to `width` columns. Returns how many it took. */
PRINTF_LIKE(4) int screen_say(int row, int column, int width, const char *format, ...);

/* Shows texts in the form of Controls.how_to_play, from a list that ends with nullptr, on as many pages as it
   takes. Returns the key that closed it, or ERR if the user interrupted. */
int screen_explain(const char *title, const char *const *texts);

#endif
