#include "harness/report/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/embedded.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/plot/plot.h"
#include "harness/print/endings.h"
#include "harness/print/phrase.h"
#include "harness/print/print.h"
#include "harness/print/remarks.h"
#include "harness/print/verdict.h"
#include "harness/report/html.h"
#include "harness/report/matrix.h"

static const char PLACE_FOR_RUNS[] = "<!-- runs -->";

static void write_name(FILE *page, const json_t *summary) {
    fprintf(page, "Run %" PRId64 ": ", json_whole_at(summary, "run"));
    char *title = phrase_title(summary);
    html_text(page, title);
    free(title);
}

static void write_contents(FILE *page, const json_t *summaries) {
    fputs("<nav>\n", page);
    for (size_t i = 0; i < json_array_size(summaries); i++) {
        const json_t *summary = json_array_get(summaries, i);
        fprintf(page, "<a href=\"#run%" PRId64 "\">", json_whole_at(summary, "run"));
        write_name(page, summary);
        fputs("</a>\n<div>", page);
        html_printed(page, "gist", print_verdict, summary);
        fputs("</div>\n", page);
    }
    fputs("</nav>\n", page);
}

static void write_heading(FILE *page, const json_t *summary) {
    fputs("<h2>", page);
    write_name(page, summary);
    fprintf(page, "</h2>\n<p class=\"facts\"><span>%s</span> <span>seed %" PRId64 "</span> ",
            phrase_count(json_whole_at(summary, "matches"), "game").text, json_whole_at(summary, "seed"));
    char started[32];
    const char *stamp = json_text_at(summary, "started"); /* 2027-01-02T14:08:19Z */
    snprintf(started, sizeof started, "%.10s %.5s UTC", stamp, stamp + strnlen(stamp, 11));
    html_element(page, "span", started);
    if (strcmp(json_text_at(summary, "status"), "done") != 0)
        html_element(page, "mark", json_text_at(summary, "status"));
    fputs("</p>\n", page);
}

static bool write_plot(FILE *page, const json_t *summary, Problem *problem) {
    char *svg = plot_render_bare(summary, problem), prefix[32];
    if (!svg)
        return false;
    snprintf(prefix, sizeof prefix, "run%" PRId64 "-", json_whole_at(summary, "run"));
    if (*svg) {
        fputs("<figure class=\"wide\">", page);
        html_svg(page, svg, prefix);
        fputs("</figure>\n", page);
    }
    free(svg);
    return true;
}

static void write_recipe(FILE *page, const json_t *summary) {
    fputs("<h3>To run it again</h3>\n", page);
    html_element(page, "pre", json_text_at(summary, "reproduce"));
    char *options = phrase_settings(json_object_get(summary, "options"));
    if (*options) {
        fputs("<p class=\"hint\">The game's options: ", page);
        html_text(page, options);
        fputs("</p>\n", page);
    }
    free(options);
}

static bool write_run(FILE *page, const json_t *summary, Problem *problem) {
    fprintf(page, "<section id=\"run%" PRId64 "\">\n", json_whole_at(summary, "run"));
    write_heading(page, summary);
    html_printed(page, "verdict", print_verdict, summary);
    html_printed(page, "remarks", print_remarks, summary);
    if (!write_plot(page, summary, problem))
        return false;
    if (strcmp(json_text_at(summary, "command"), "compare") == 0)
        matrix_write(page, json_object_get(summary, "pairings"));
    html_printed(page, "tables", print_tables, summary);
    html_printed(page, "endings", print_endings, summary);
    write_recipe(page, summary);
    fputs("</section>\n", page);
    return true;
}

static bool write_page(const void *content, FILE *page, Problem *problem) {
    const json_t *summaries = content;
    const char *frame = embedded_text("harness/report/report.html"), *place = strstr(frame, PLACE_FOR_RUNS);
    fwrite(frame, 1, (size_t)(place - frame), page);
    if (json_array_size(summaries) > 1)
        write_contents(page, summaries);
    for (size_t i = 0; i < json_array_size(summaries); i++)
        if (!write_run(page, json_array_get(summaries, i), problem))
            return false;
    fputs(place + strlen(PLACE_FOR_RUNS), page);
    return true;
}

bool report_write(const json_t *summaries, const char *path, Problem *problem) {
    return output_file_stream(path, write_page, summaries, problem);
}
