/* Curves with bands: one in a large plot, or several in a small plot each. */
#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/chart/page.h"

enum { LARGE_LINES = 10, SMALL_LINES = 3, TICK_COLUMNS = 7, STRETCHES_PER_COLUMN = 4 };

typedef struct {
    const ChartCurve *curve;
    ChartMeasure measure;
    Box box;
    bool small;
} Plot;

static bool is_drawn(const ChartPoint *point) {
    return isfinite(point->x) && isfinite(point->y);
}

/* Columns: x, y, low, high. An empty line leaves a gap. */
static void write_point(Page *page, const ChartPoint *point, Scale y) {
    bool interval = point->low < point->high;
    if (is_drawn(point))
        fprintf(page->script, "%.12g %.12g %.12g %.12g", point->x, point->y,
                scale_clamp(y, interval ? point->low : point->y),
                scale_clamp(y, interval ? point->high : point->y));
    fputc('\n', page->script);
}

/* Of a stretch that is too narrow to see, it keeps the ends, the extremes and a gap. */
static void write_stretch(Page *page, const ChartPoint *first, const ChartPoint *last, Scale y) {
    const ChartPoint *lowest = first, *highest = first, *gap = nullptr;
    for (const ChartPoint *point = first; point <= last; point++) {
        if (!is_drawn(point)) {
            gap = point;
            continue;
        }
        lowest = !is_drawn(lowest) || point->y < lowest->y ? point : lowest;
        highest = !is_drawn(highest) || point->y > highest->y ? point : highest;
    }
    for (const ChartPoint *point = first; point <= last; point++)
        if (point == first || point == last || point == lowest || point == highest || point == gap)
            write_point(page, point, y);
}

static void write_curve(Page *page, const Plot *plot, Scale x, Scale y) {
    const ChartCurve *curve = plot->curve;
    double narrow = (x.high - x.low) / (plot->box.right - plot->box.left) / STRETCHES_PER_COLUMN;
    fputs("$curve << END\n", page->script);
    for (size_t first = 0, last = 0; first < curve->count; first = ++last) {
        while (!curve->marked && last + 1 < curve->count &&
               curve->points[last + 1].x - curve->points[first].x < narrow)
            last++;
        write_stretch(page, &curve->points[first], &curve->points[last], y);
    }
    fputs("END\n", page->script);
}

static bool has_band(const ChartCurve *curve) {
    for (size_t i = 0; i < curve->count; i++)
        if (curve->points[i].low < curve->points[i].high)
            return true;
    return false;
}

/* A point with no neighbour makes no line and no band, so it needs a dot and a whisker. */
static bool has_lone_point(const ChartCurve *curve) {
    const ChartPoint *points = curve->points;
    for (size_t i = 0; i < curve->count; i++)
        if (is_drawn(&points[i]) && (i == 0 || !is_drawn(&points[i - 1])) &&
            (i + 1 == curve->count || !is_drawn(&points[i + 1])))
            return true;
    return false;
}

static void add_band(char **clauses, const Page *page, const ChartCurve *curve) {
    if (page_is_text(page))
        text_append(clauses, ", for [end=3:4] $curve using 1:end with points pointtype '.'");
    else if (has_lone_point(curve))
        text_append(clauses, ", $curve using 1:3:(0):($4-$3) with vectors nohead linecolor rgb %d",
                    COLOUR_BLUE);
    else
        text_append(clauses,
                    ", $curve using 1:3:4 with filledcurves fillstyle transparent solid 0.18 noborder "
                    "linecolor rgb %d",
                    COLOUR_BLUE);
}

static void add_line(char **clauses, const Page *page, const ChartCurve *curve) {
    if (page_is_text(page))
        text_append(clauses, ", $curve with points pointtype '*'");
    else
        text_append(clauses,
                    ", $curve with linespoints pointtype %d pointsize DOT linewidth 2 linecolor rgb %d",
                    curve->marked || has_lone_point(curve) ? 7 : -1, COLOUR_BLUE);
}

static void draw_plot(Page *page, const Plot *plot) {
    const ChartCurve *curve = plot->curve;
    Scale x = scale_start((ChartMeasure){}), y = scale_start(plot->measure);
    for (size_t i = 0; i < curve->count; i++) {
        scale_cover(&x, curve->points[i].x);
        scale_cover_interval(&y, curve->points[i].y, curve->points[i].low, curve->points[i].high);
    }
    if (x.low > 0 && x.low < x.high / 20)
        x.low = 0;
    scale_finish(&x, plot->small ? 3 : 6);
    scale_finish(&y, plot->small ? 2 : 4);
    scale_round(&y);
    page_frame(page, plot->box, x, y);
    page_ticks(page, plot->box, 'x', x, false);
    page_ticks(page, plot->box, 'y', y, true);
    page_reference(page, plot->box, 'y', y, plot->measure);

    write_curve(page, plot, x, y);
    char *clauses = memory_printf("%s", "");
    if (has_band(curve))
        add_band(&clauses, page, curve);
    add_line(&clauses, page, curve);
    page_plot(page, clauses);
    free(clauses);
}

/* A plot of about so many lines from the first free one, between two columns that include its ticks. */
static Box plot_box(const Page *page, int left, int right, int lines) {
    return (Box){.left = left + TICK_COLUMNS - 1,
                 .right = right - 1,
                 .top = page->line - (page_is_text(page) ? 0 : 0.1),
                 .bottom = page->line + lines + (page_is_text(page) ? 0 : 0.3)};
}

void page_draw_curves(Page *page, const ChartPanel *panel) {
    page_heading(page, FONT_PLAIN, panel->measure.label);
    Plot plot = {.curve = panel->curves, .measure = panel->measure};
    int lines = page_is_text(page) ? LARGE_LINES + 2 : LARGE_LINES;
    plot.box = plot_box(page, PAGE_MARGIN, page_right(page), lines);
    page->line += lines + 2;
    page_caption(page, plot.box, panel->x_label);
    draw_plot(page, &plot);
}

void page_draw_multiples(Page *page, const ChartPanel *panel) {
    page_heading(page, FONT_PLAIN, panel->measure.label);
    size_t count = panel->curve_count, across = count == 2 || count == 4           ? 2
                                                : count <= 9 || page_is_text(page) ? 3
                                                                                   : 4;
    int width = (page->columns - 2 * PAGE_MARGIN) / (int)across, lines = SMALL_LINES + (across < 4);
    for (size_t i = 0; i < count; i++) {
        int left = PAGE_MARGIN + (int)(i % across) * width, top = page->line++;
        Plot plot = {.curve = &panel->curves[i], .measure = panel->measure, .small = true};
        plot.box = plot_box(page, left, left + width - 1, lines);
        page_label(page,
                   (Label){.column = plot.box.left,
                           .line = top + (page_is_text(page) ? 0 : 0.2),
                           .room = plot.box.right - plot.box.left + 2},
                   plot.curve->name);
        bool ends_row = (i + 1) % across == 0 || i + 1 == count;
        page->line = ends_row ? page->line + lines + 2 : top;
        if (i + 1 == count)
            page_caption(page, (Box){.left = PAGE_MARGIN + TICK_COLUMNS, .right = page_right(page)},
                         panel->x_label);
        draw_plot(page, &plot);
    }
}
