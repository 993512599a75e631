#include "harness/view/screen.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/run/interrupt.h"
#include "harness/view/scene.h"

enum { FRAME_MILLISECONDS = 30, ESCAPE_MILLISECONDS = 50, DARK = 16, MOST_MOUSE_EVENTS = 16 };

#define TOO_SMALL "the window is %d by %d, and this needs %d by %d"

static const int FATAL_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGSEGV};

/* Only the first button is used. But after an event that is not in the mask, getch() waits for the next key
   with no time limit. */
static const mmask_t MOUSE_EVENTS = BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                                    BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON4_RELEASED |
                                    BUTTON5_PRESSED | BUTTON5_RELEASED | REPORT_MOUSE_POSITION;

static SCREEN *terminal;

/* The mouse events that are still to be handed out, newest first, and the one that was handed out last. */
static struct {
    MEVENT waiting[MOST_MOUSE_EVENTS], current;
    int count;
} mouse;

/* endwin() is not safe in a handler, but the program is lost anyway, and the user's terminal need not be. */
static void restore_and_die(int signal_number) {
    endwin();
    raise(signal_number);
}

static void on_fatal_signals(void (*handler)(int)) {
    for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], &(struct sigaction){.sa_handler = handler, .sa_flags = (int)SA_RESETHAND},
                  nullptr);
}

static bool is_large_enough() {
    return COLS >= SCREEN_LEAST_COLUMNS && LINES >= SCREEN_LEAST_ROWS;
}

static void set_up() {
    on_fatal_signals(restore_and_die);
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    timeout(FRAME_MILLISECONDS);
    set_escdelay(ESCAPE_MILLISECONDS);
    start_color();
    mouseinterval(0);
    /* ncurses asks only for presses and releases. Turning those off turns this, for drags, off too. */
    if (mousemask(MOUSE_EVENTS, nullptr)) {
        refresh();
        fputs("\033[?1002h", stdout);
        fflush(stdout);
    }
}

bool screen_open(Problem *problem) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return problem_input(problem, "this needs a terminal, for both its input and its output");
    interrupt_catch();
    terminal = newterm(nullptr, stdout, stdin);
    bool capable = terminal && tigetstr("cup"), fits = terminal && is_large_enough();
    if (!capable)
        problem_input(problem, "TERM is '%s', which is not a terminal that can be drawn on",
                      getenv("TERM") ? getenv("TERM") : "");
    else if (!fits)
        problem_input(problem, TOO_SMALL, COLS, LINES, SCREEN_LEAST_COLUMNS, SCREEN_LEAST_ROWS);
    if (capable && fits)
        set_up();
    else if (terminal)
        screen_close();
    return capable && fits;
}

void screen_close() {
    flushinp();
    mouse.count = 0;
    endwin();
    delscreen(terminal);
    on_fatal_signals(SIG_DFL);
}

static bool is_rich() {
    return COLORS >= 256;
}

static void paint(attr_t attributes, int front, int back) {
    attr_set(attributes, (short)(has_colors() ? alloc_pair(front, back) : 0), nullptr);
}

void screen_ink(int ink, int tint) {
    if (is_rich())
        paint(A_NORMAL, scene_colour(ink)->bright, scene_colour(tint)->shade);
    else
        paint(ink == INK_FAINT ? A_DIM : A_NORMAL, scene_colour(ink)->basic, COLOR_BLACK);
}

void screen_tile(int ink) {
    if (is_rich())
        paint(A_BOLD, DARK, scene_colour(ink)->bright);
    else
        paint(ink == INK_OBSTACLE ? A_REVERSE | A_DIM : A_REVERSE, scene_colour(ink)->basic, COLOR_BLACK);
}

void screen_heat(double heat) {
    static const short RAMP[] = {54, 55, 61, 31, 37, 36, 78, 113, 149, 226}; /* from violet to yellow */
    size_t steps = COUNT_OF(RAMP) - 1, step = (size_t)(heat * (double)steps);
    if (is_rich())
        paint(A_NORMAL, step < steps / 2 ? scene_colour(INK_PLAIN)->bright : DARK, RAMP[step]);
    else
        screen_ink(INK_PLAIN, INK_PLAIN);
}

int screen_say(int row, int column, int width, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = memory_vprintf(format, arguments);
    va_end(arguments);
    int taken = 0;
    bool on_screen = move(row, column) == OK;
    for (const char *at = text; on_screen && *at;) {
        wchar_t character = 0;
        size_t length = mbrtowc(&character, at, MB_CUR_MAX, &(mbstate_t){});
        bool printable = length <= MB_CUR_MAX && wcwidth(character) >= 0;
        character = printable ? character : L'?';
        if (taken + wcwidth(character) > width)
            break;
        addnwstr(&character, 1);
        taken += wcwidth(character);
        at += length <= MB_CUR_MAX ? length : 1;
    }
    free(text);
    return taken;
}

bool screen_begin() {
    erase();
    screen_ink(INK_PLAIN, INK_PLAIN);
    for (int row = 0; row < LINES; row++)
        mvprintw(row, 0, "%*s", COLS, "");
    if (!is_large_enough())
        mvprintw(0, 0, "Paused: " TOO_SMALL ".", COLS, LINES, SCREEN_LEAST_COLUMNS, SCREEN_LEAST_ROWS);
    return is_large_enough();
}

/* Events that arrive together, such as the press and release of a tap, get one KEY_MOUSE between them, and
   getmouse() gives the newest first. */
int screen_key() {
    if (mouse.count == 0) {
        int key = getch();
        if (key != KEY_MOUSE)
            return key == KEY_ENTER || key == '\r' ? '\n' : key;
        while (mouse.count < MOST_MOUSE_EVENTS && getmouse(&mouse.waiting[mouse.count]) == OK)
            mouse.count++;
    }
    if (mouse.count == 0)
        return ERR;
    mouse.current = mouse.waiting[--mouse.count];
    return KEY_MOUSE;
}

MEVENT screen_mouse() {
    return mouse.current;
}

/* Returns where the next page starts. */
static const char *draw_page(const char *title, const char *text) {
    screen_tile(INK_PLAIN);
    screen_say(0, 0, COLS, " %s%*s", title, COLS, "");
    for (int row = 2; *text && row < LINES - 2; row++) {
        int length = (int)strcspn(text, "\n");
        screen_ink(length && text[0] != ' ' && text[length - 1] == ':' ? INK_ACCENT : INK_PLAIN, INK_PLAIN);
        screen_say(row, 1, COLS - 1, "%.*s", length, text);
        text += length + (text[length] != '\0');
    }
    screen_ink(INK_FAINT, INK_PLAIN);
    screen_say(LINES - 1, 1, COLS - 1, "%s", *text ? "Space: more   Enter: go on" : "Enter: go on");
    return text;
}

int screen_explain(const char *title, const char *const *texts) {
    char *whole = memory_printf("%s", "");
    for (; *texts; texts++)
        text_append(&whole, "%s", *texts);
    int key = ERR;
    for (const char *page = whole; *page && !interrupt_is_raised();) {
        const char *next = screen_begin() ? draw_page(title, page) : page;
        key = screen_key();
        if (key == '\n' || key == 'q')
            break;
        page = key == ' ' ? next : page;
    }
    free(whole);
    return interrupt_is_raised() ? ERR : key;
}
