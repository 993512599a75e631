#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/cli/destination.h"
#include "harness/cli/lookup.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/output/table.h"
#include "harness/plot/plot.h"

static void print_plot(const Arguments *arguments, const json_t *result) {
    int64_t run = json_whole_at(result, "run");
    if (json_object_get(result, "file"))
        table_say("Wrote the plot of run %" PRId64 " to %s.", run, json_text_at(result, "file"));
    else
        puts(json_text_at(result, "drawing"));
    reply_suggest(arguments, "show %" PRId64, run);
}

static bool run_plot(const Arguments *arguments, Problem *problem) {
    const char *path = arguments_text(arguments, "output");
    ChartFormat format = CHART_TEXT;
    if (path && (!chart_format_of(path, &format, problem) || !destination_check(arguments, path, problem)))
        return false;
    json_t *summary = lookup_summary(arguments, problem);
    size_t size = 0;
    char *bytes = summary ? plot_render(summary, format, &size, problem) : nullptr;
    bool done = bytes && (!path || output_file_write(path, bytes, size, problem));
    if (done)
        reply_print(arguments,
                    json_pack("{sOss}", "run", json_object_get(summary, "run"), path ? "file" : "drawing",
                              path ? path : bytes),
                    print_plot);
    free(bytes);
    json_decref(summary);
    return done;
}

const Command plot_command = {
    .name = "plot",
    .usage = "[RUN] [-o FILE] [OPTION...]",
    .summary = "Draw a run's results with gnuplot (by default, the latest's)",
    .example = "kumite plot 1 -o levels.svg",
    .most_words = 1,
    .flags =
        (const Flag[]){{"output", "FILE", "a .svg, .png, .pdf or .txt file (default: draw in the terminal)",
                        .letter = 'o'},
                       FLAG_DB,
                       {}},
    .run = run_plot,
};
