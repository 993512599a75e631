/* A real terminal for end-to-end tests: a shell in a tmux server of the test's own. Use it in a
   TERMINAL_TEST. */
#ifndef KUMITE_TESTS_TERMINAL_H
#define KUMITE_TESTS_TERMINAL_H

#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"

/* Ends the server, and leaves the scratch folder. */
int terminal_leave(void **state);

#define TERMINAL_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_folder_enter, terminal_leave)

/* Runs `kumite ARGUMENTS` in a new window of this size. Skips the test if tmux is not installed. */
void terminal_start(int columns, int rows, const char *arguments);

/* A tmux command, such as "resize-window -x 60". */
const char *terminal_tmux(const char *command);

/* Keys by their names in tmux: "Space q C-c". They arrive together. */
void terminal_press(const char *keys);

/* The first button, at a column and row from 0. */
typedef enum { MOUSE_PRESS, MOUSE_MOVE, MOUSE_RELEASE } MouseAction;
void terminal_mouse(MouseAction action, int column, int row);

/* A press and a release that arrive together, as those of a tap on a touchpad do. */
void terminal_click(int column, int row);

/* Waits until the screen shows `text`, pressing `keys` (if not nullptr) at every look. Returns the screen,
   which is good until the next command. A frame is drawn from the top down, so what comes after the text may
   still be of an earlier one. A busy machine can miss whatever passes by itself: wait only for what stays
   until the next key. */
const char *terminal_await(const char *text, const char *keys);

/* Waits for the program to exit, and checks its status and that the terminal is as it was. Returns the
   screen. */
const char *terminal_await_exit(int status);

#endif
