#include "harness/run/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "games/base/bounds.h"
#include "harness/run/clock.h"

#define WIPE_LINE "\r\033[K"

Progress progress_start(const char *activity, uint64_t total_games) {
    return (Progress){.activity = activity, .total = total_games, .started = clock_seconds()};
}

void progress_draw(Progress *progress, uint64_t games) {
    static const char DONE[] = "####################", LEFT[] = "....................";
    if (!isatty(STDERR_FILENO))
        return;
    /* A total that is only a forecast may have been passed. */
    uint64_t total = most(progress->total, most(games, 1));
    double rate = (double)(games - progress->given) / (clock_seconds() - progress->started);
    char line[160], figures[104], remaining[48] = "";
    if (games > progress->given) {
        long seconds = (long)((double)(total - games) / rate + 0.5);
        snprintf(remaining, sizeof remaining, ", %.*f/s, %ld:%02ld left", rate < 10, rate, seconds / 60,
                 seconds % 60);
    }
    snprintf(figures, sizeof figures, "%" PRIu64 "/%" PRIu64 " games%s", games, total, remaining);

    /* A line that wraps could not be wiped. In a narrow window the bar gives way first. */
    struct winsize window = {};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int room = window.ws_col ? window.ws_col - 1 : (int)sizeof line;
    int spare = room - (int)(strlen(progress->activity) + strlen(" [] ") + strlen(figures));
    int width = clamp(spare, 0, (int)strlen(DONE));
    int done = (int)((uint64_t)width * games / total);
    snprintf(line, sizeof line, "%s [%.*s%.*s] %s", progress->activity, done, DONE, width - done, LEFT,
             figures);
    fprintf(stderr, WIPE_LINE "%.*s", room, line);
    progress->drawn = true;
}

void progress_end(const Progress *progress) {
    if (progress->drawn)
        fputs(WIPE_LINE, stderr);
}
