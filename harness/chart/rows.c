/* Bars and points: a label, a mark with its interval, and the figures, on each line. */
#include <math.h>

#include "harness/chart/page.h"

static int row_colour(const ChartRow *row, ChartMeasure measure) {
    bool interval = row->low < row->high;
    if (!measure.has_reference || (interval && row->low > measure.reference))
        return COLOUR_BLUE;
    return interval && row->high < measure.reference ? COLOUR_ORANGE : COLOUR_NEUTRAL;
}

static Scale rows_scale(const ChartPanel *panel, int steps) {
    Scale scale = scale_start(panel->measure);
    if (panel->kind == CHART_BARS)
        scale_cover_interval(&scale, 0, 0, scale.percent ? 1 : 0);
    for (size_t i = 0; i < panel->row_count; i++)
        scale_cover_interval(&scale, panel->rows[i].value, panel->rows[i].low, panel->rows[i].high);
    scale_finish(&scale, steps);
    scale_round(&scale);

    /* An interval with no end runs past the last tick. */
    Scale rounded = scale;
    for (size_t i = 0; i < panel->row_count; i++) {
        if (panel->rows[i].low == -INFINITY)
            scale.low = rounded.low - scale.step / 2;
        if (panel->rows[i].high == INFINITY)
            scale.high = rounded.high + scale.step / 2;
    }
    return scale;
}

typedef struct {
    char text[2 * sizeof(Numeral) + sizeof " to "];
} Span;

static Span row_span(const ChartRow *row, Scale scale) {
    Span span = {""};
    if (row->low < row->high)
        snprintf(span.text, sizeof span.text, "%s to %s", scale_figure(scale, row->low).text,
                 scale_figure(scale, row->high).text);
    return span;
}

/* Writes the words on both sides, and returns the room that they leave for the plot. */
static Box label_rows(Page *page, const ChartPanel *panel, Scale scale) {
    double names = 0, values = 0, spans = 0;
    for (size_t i = 0; i < panel->row_count; i++) {
        names = fmax(names, page_text_width(panel->rows[i].label));
        values = fmax(values, page_text_width(scale_figure(scale, panel->rows[i].value).text));
        spans = fmax(spans, page_text_width(row_span(&panel->rows[i], scale).text));
    }
    names = fmin(names, floor(page->columns * 0.34));
    double value_end = page_right(page) - (page_is_text(page) ? spans + 1 : spans * 0.87 + 0.5);
    for (size_t i = 0; i < panel->row_count; i++) {
        const ChartRow *row = &panel->rows[i];
        double line = page->line + (double)i;
        page_label(page, (Label){.column = PAGE_MARGIN, .line = line, .room = names}, row->label);
        page_label(page,
                   (Label){.column = value_end, .line = line, .align = ALIGN_RIGHT, .font = FONT_STRONG},
                   scale_figure(scale, row->value).text);
        page_label(page, (Label){.column = value_end + 1.5, .line = line, .font = FONT_SMALL, .muted = true},
                   row_span(row, scale).text);
    }
    double edge = page_is_text(page) ? 1 : 0.55;
    return (Box){.left = PAGE_MARGIN + names + 1,
                 .right = value_end - values - 3,
                 .top = page->line - edge,
                 .bottom = page->line + (double)panel->row_count - 1 + edge};
}

/* Columns of $values: line, value, colour. Of $spans: line, low, high, colour. */
static void write_rows(Page *page, const ChartPanel *panel, Scale scale) {
    const ChartRow *rows = panel->rows;
    fputs("$values << END\n", page->script);
    for (size_t i = 0; i < panel->row_count; i++)
        if (!isnan(rows[i].value))
            fprintf(page->script, "%zu %.17g %d\n", (size_t)page->line + i, scale_clamp(scale, rows[i].value),
                    row_colour(&rows[i], panel->measure));
    fputs("END\n$spans << END\n", page->script);
    for (size_t i = 0; i < panel->row_count; i++)
        if (rows[i].low < rows[i].high)
            fprintf(page->script, "%zu %.17g %.17g %d\n", (size_t)page->line + i,
                    scale_clamp(scale, rows[i].low), scale_clamp(scale, rows[i].high),
                    row_colour(&rows[i], panel->measure));
    fputs("END\n", page->script);
}

static const char *row_clauses(const Page *page, ChartKind kind) {
    if (page_is_text(page))
        return ", $spans using 2:1:($3-$2):(0) with vectors nohead"
               ", $values using 2:1 with points pointtype 'o'";
    if (kind == CHART_POINTS)
        return ", $spans using 2:1:($3-$2):(0):4 with vectors nohead linewidth 2.5 linecolor rgb variable"
               ", $values using 2:1:3 with points pointtype 7 pointsize DOT*1.3 linecolor rgb variable";
    return ", $values using 2:1:(0):2:($1-0.33):($1+0.33):3 with boxxyerror"
           " fillstyle solid 0.62 noborder linecolor rgb variable"
           ", $spans using 2:1:($3-$2):(0) with vectors nohead linestyle WHISKER"
           ", $spans using 2:($1-0.15):(0):(0.3) with vectors nohead linestyle WHISKER"
           ", $spans using 3:($1-0.15):(0):(0.3) with vectors nohead linestyle WHISKER";
}

void page_draw_rows(Page *page, const ChartPanel *panel) {
    Scale scale = rows_scale(panel, page_is_text(page) && !panel->measure.percent ? 3 : 4);
    Box box = label_rows(page, panel, scale);
    page_frame(page, box, scale, (Scale){.low = box.bottom, .high = box.top});
    page_ticks(page, box, 'x', scale, true);
    page_reference(page, box, 'x', scale, panel->measure);
    write_rows(page, panel, scale);
    page->line += (int)panel->row_count + 1 + page_is_text(page);
    page_caption(page, box, panel->measure.label);
    page_plot(page, row_clauses(page, panel->kind));
}
