#include "tests/support/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/base/memory.h"
#include "harness/run/clock.h"
#include "tests/support/test.h"

/* The socket is in the scratch folder, so no other server is ever touched. */
#define TMUX "TMUX= tmux -u -f /dev/null -S socket%d "

/* A server that is told to end takes a moment, so each window has a new one. */
static int server;

enum { PATIENCE_SECONDS = 120 };

int terminal_leave(void **state) {
    command_run(TMUX "kill-server", server);
    return scratch_folder_leave(state);
}

const char *terminal_tmux(const char *command) {
    return command_output(TMUX "%s", server, command);
}

/* The shell outlives Ctrl-C, to report on the program and the terminal. */
void terminal_start(int columns, int rows, const char *arguments) {
    command_require("tmux");
    command_run(TMUX "kill-server", server++);
    char *script =
        memory_printf("trap : INT; modes=$(stty -g)\n"
                      "sh -c 'echo $$ > pid; exec \"$@\"' sh env TERM=xterm-256color \"$KUMITE\" %s\n"
                      "status=$?; [ \"$modes\" = \"$(stty -g)\" ] && modes=restored\n"
                      "echo \"exit $status, modes $modes, end\"; exec cat\n",
                      arguments);
    scratch_write("window.sh", script);
    free(script);
    command_output(TMUX "new-session -d -x %d -y %d sh window.sh", server, columns, rows);
}

void terminal_press(const char *keys) {
    command_output(TMUX "send-keys %s", server, keys);
}

void terminal_mouse(MouseAction action, int column, int row) {
    command_output(TMUX "send-keys -l '\033[<%d;%d;%d%c'", server, action == MOUSE_MOVE ? 32 : 0, column + 1,
                   row + 1, action == MOUSE_RELEASE ? 'm' : 'M');
}

void terminal_click(int column, int row) {
    command_output(TMUX "send-keys -l '\033[<0;%d;%dM\033[<0;%d;%dm'", server, column + 1, row + 1,
                   column + 1, row + 1);
}

const char *terminal_await(const char *text, const char *keys) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS;;) {
        const char *screen = terminal_tmux("capture-pane -p -J");
        if (strstr(screen, text))
            return screen;
        if (clock_seconds() > deadline || strstr(screen, ", end"))
            fail_msg("the screen never showed '%s':\n%s", text, screen);
        if (keys)
            terminal_press(keys);
        nanosleep(&(struct timespec){.tv_nsec = 15000000}, nullptr);
    }
}

const char *terminal_await_exit(int status) {
    char expected[64];
    snprintf(expected, sizeof expected, "exit %d, modes restored", status);
    assert_has(terminal_await(", end", nullptr), expected);
    assert_string_equal(
        terminal_tmux("display-message -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{keypad_flag}'"),
        "0 1 0 0\n");
    return terminal_tmux("capture-pane -p -J");
}
