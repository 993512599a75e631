#include "harness/chart/chart.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "agents/file/paths.h"
#include "games/base/names.h"
#include "harness/chart/gnuplot.h"
#include "harness/chart/page.h"

/* A cell's size in pixels. A PNG has twice as many each way, to be sharp on dense screens. */
enum { CELL_WIDTH = 8, CELL_HEIGHT = 24, PNG_ZOOM = 2, PNG_MAX_PIXELS = 32767, PIXELS_PER_INCH = 96 };

static const char *const ENDINGS[] = {
    [CHART_SVG] = ".svg", [CHART_PNG] = ".png", [CHART_PDF] = ".pdf", [CHART_TEXT] = ".txt", nullptr};

bool chart_format_of(const char *path, ChartFormat *format, Problem *problem) {
    int found = names_find(names_of_list(ENDINGS), path_ending(path));
    if (found < 0)
        return problem_input(problem, "%s: a plot's name must end in .svg, .png, .pdf or .txt", path);
    *format = (ChartFormat)found;
    return true;
}

static bool is_empty(const ChartPanel *panel) {
    return panel->row_count == 0 && panel->curve_count == 0 && panel->grid.rows * panel->grid.columns == 0;
}

static void draw_empty(Page *page) {
    page_heading(page, FONT_PLAIN, "no data");
    page_frame(page, (Box){.right = 1, .bottom = 1}, (Scale){.high = 1}, (Scale){.high = 1});
    page_plot(page, "");
}

static void draw(Page *page, const Chart *chart) {
    static void (*const DRAW[])(Page *, const ChartPanel *) = {
        [CHART_BARS] = page_draw_rows,         [CHART_POINTS] = page_draw_rows,
        [CHART_CURVES] = page_draw_curves,     [CHART_MULTIPLES] = page_draw_multiples,
        [CHART_HEAT_MAP] = page_draw_heat_map,
    };
    page_heading(page, FONT_TITLE, chart->title);
    page_heading(page, FONT_PLAIN, chart->subtitle);
    for (const ChartPanel *panel = chart->panels; panel < chart->panels + chart->panel_count; panel++) {
        page->line += page->line > 0;
        page_heading(page, FONT_STRONG, panel->title);
        if (is_empty(panel))
            draw_empty(page);
        else
            DRAW[panel->kind](page, panel);
    }
}

/* Each terminal has its own idea of a point, so the scales below make the text, lines and dots alike. */
static void write_terminal(FILE *script, const Page *page) {
    int width = page->columns * CELL_WIDTH, height = (page->line + 1) * CELL_HEIGHT;
    if (page->format == CHART_SVG)
        fprintf(script,
                "set terminal svg size %d,%d font FAMILY.',13' round background 'white'; DOT = 0.7; DASH = 8",
                width, height);
    else if (page->format == CHART_PNG)
        fprintf(script,
                "set terminal pngcairo size %d,%d font FAMILY.',13' fontscale %g linewidth %d round "
                "background 'white'; DOT = 1.9; DASH = 16",
                PNG_ZOOM * width, PNG_ZOOM * height, 0.75 * PNG_ZOOM, PNG_ZOOM);
    else if (page->format == CHART_PDF)
        fprintf(script,
                "set terminal pdfcairo size %gin,%gin font FAMILY.',13' fontscale 0.5625 linewidth 1.3 "
                "round background 'white'; DOT = 0.7; DASH = 8",
                (double)width / PIXELS_PER_INCH, (double)height / PIXELS_PER_INCH);
    else
        fprintf(script, "set terminal dumb nofeed mono size %d,%d; DASH = 1", page->columns, page->line + 2);

    if (page_is_text(page))
        fprintf(script,
                "\nX(column) = (floor(column + 0.5) + 0.01) / %d; Y(line) = (%d - floor(line + 0.5) + 0.01) "
                "/ %d\n",
                page->columns - 1, page->line, page->line + 1);
    else
        fprintf(script, "\nX(column) = (column + 0.5) / %d; Y(line) = 1 - (line + 1.0) / %d\n", page->columns,
                page->line + 1);
}

/* The page's height is known only once it is drawn, so what comes first in the script is written last. */
static char *write_script(const Chart *chart, Page *page) {
    char *body = nullptr, *script = nullptr;
    size_t size = 0;
    page->script = open_memstream(&body, &size);
    draw(page, chart);
    fclose(page->script);

    FILE *whole = open_memstream(&script, &size);
    fprintf(whole, "set encoding utf8; FAMILY = '%s'\n", page->format == CHART_SVG ? "sans-serif" : "sans");
    write_terminal(whole, page);
    fprintf(whole,
            "set termoption noenhanced\n"
            "unset key; unset border; unset tics; unset colorbox\n"
            "GRID = 101; set style line GRID linecolor rgb %d\n"
            "REFERENCE = 102; set style line REFERENCE linecolor rgb %d dashtype (DASH,DASH)\n"
            "WHISKER = 103; set style line WHISKER linecolor rgb %d linewidth 1.3\n"
            "set multiplot\n%sunset multiplot\n",
            COLOUR_GRID, COLOUR_INK, COLOUR_INK, body);
    fclose(whole);
    free(body);
    return script;
}

/* Removes the fillers and form feeds, the spaces at the ends of lines, and the empty lines at both ends.
   Returns the size. */
static size_t tidy_text(char *text) {
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (strncmp(at, PAGE_FILLER, strlen(PAGE_FILLER)) == 0) {
            at += strlen(PAGE_FILLER) - 1;
            continue;
        }
        if (*at == '\f')
            continue;
        while (*at == '\n' && end > text && end[-1] == ' ')
            end--;
        if (*at != '\n' || (end > text && (end[-1] != '\n' || at[strspn(at, " \n")])))
            *end++ = *at;
    }
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return (size_t)(end - text);
}

char *chart_render(const Chart *chart, ChartFormat format, size_t *size, Problem *problem) {
    assert(chart->panel_count > 0);
    Page page = {.format = format,
                 .columns = format == CHART_TEXT ? PAGE_TEXT_COLUMNS : PAGE_PICTURE_COLUMNS};
    char *script = write_script(chart, &page), *bytes = nullptr;
    if (format == CHART_PNG && (page.line + 1) * CELL_HEIGHT * PNG_ZOOM > PNG_MAX_PIXELS)
        problem_input(problem, "the plot is taller than a PNG's limit of %d pixels; use .svg or .pdf",
                      PNG_MAX_PIXELS);
    else
        bytes = gnuplot_run(script, size, problem);
    if (bytes && format == CHART_TEXT)
        *size = tidy_text(bytes);
    glyphs_destroy(&page.glyphs);
    free(script);
    return bytes;
}
