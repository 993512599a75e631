/* A grid of coloured cells, with the figures in them if they fit. */
#include <math.h>

#include "harness/chart/page.h"

enum { MOST_LINES = 16, KEY_COLUMNS = 11 };

/* With a reference, it is in the middle, so that the same depth of colour is the same distance either way. */
static Scale colour_scale(const ChartPanel *panel) {
    Scale scale = scale_start(panel->measure);
    for (size_t i = 0; i < panel->grid.rows * panel->grid.columns; i++) {
        scale_cover(&scale, panel->grid.values[i]);
        if (panel->measure.has_reference)
            scale_cover(&scale, 2 * panel->measure.reference - panel->grid.values[i]);
    }
    scale_finish(&scale, 4);
    return scale;
}

static double widest(const char *const *labels, size_t count) {
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width = fmax(width, page_text_width(labels[i]));
    return width;
}

/* Where the labels would touch, it leaves some out. */
static void label_sides(Page *page, const ChartGrid *grid, Box box) {
    double width = (box.right - box.left) / (double)grid->columns,
           height = (box.bottom - box.top) / (double)grid->rows;
    size_t every = (size_t)ceil((fmin(widest(grid->column_labels, grid->columns), 10) + 1) / width);
    for (size_t i = 0; i < grid->columns; i += every)
        page_label(page,
                   (Label){.column = box.left + ((double)i + 0.5) * width,
                           .line = box.bottom + 0.55,
                           .room = (double)every * width - 0.5,
                           .align = ALIGN_CENTRE,
                           .font = FONT_SMALL},
                   grid->column_labels[i]);
    for (size_t i = 0; i < grid->rows; i += (size_t)ceil(0.7 / height))
        page_label(page,
                   (Label){.column = box.left - 1,
                           .line = box.bottom - ((double)i + 0.5) * height,
                           .room = box.left - PAGE_MARGIN - 1,
                           .align = ALIGN_RIGHT,
                           .font = FONT_SMALL},
                   grid->row_labels[i]);
}

/* Columns: x, y, depth of colour from 0 to 1, the figure, its colour, a digit for the depth. */
static double write_cells(Page *page, const ChartPanel *panel, Scale scale) {
    const ChartGrid *grid = &panel->grid;
    double figure_width = 0;
    fputs("$cells << END\n", page->script);
    for (size_t i = 0; i < grid->rows * grid->columns; i++) {
        double value = grid->values[i];
        if (isnan(value))
            continue;
        double depth = (scale_clamp(scale, value) - scale.low) / (scale.high - scale.low);
        bool dark = depth > (panel->measure.has_reference ? 0.87 : 0.75);
        Numeral figure = scale_figure(scale, value);
        fprintf(page->script, "%zu.5 %zu.5 %.4f %s %d %d\n", i % grid->columns, i / grid->columns, depth,
                figure.text, dark ? COLOUR_WHITE : COLOUR_INK, (int)lround(9 * depth));
        figure_width = fmax(figure_width, page_text_width(figure.text));
    }
    fputs("END\n", page->script);
    return figure_width;
}

static void draw_colours(Page *page, const ChartPanel *panel, Box box, Scale scale) {
    if (panel->measure.has_reference)
        fprintf(page->script, "set palette defined (0 '#%06X', 1 '#F7F7F7', 2 '#%06X')\n", COLOUR_ORANGE,
                COLOUR_BLUE);
    else
        fprintf(page->script, "set palette defined (0 '#EFF6FB', 1 '#%06X')\n", COLOUR_BLUE);
    /* It shows where a cell is missing, which in white would pass for an even one. */
    fprintf(
        page->script,
        "set object rectangle from graph 0,0 to graph 1,1 back fillcolor rgb %d fillstyle solid noborder\n",
        COLOUR_NEUTRAL);
    Box key = {.left = page_right(page) - 2, .right = page_right(page), .top = box.top, .bottom = box.bottom};
    fprintf(page->script,
            "set cbrange [0:1]; set colorbox vertical noborder user origin screen X(%g),Y(%g) size screen "
            "X(2)-X(0),Y(%g)-Y(%g)\n",
            key.left, key.bottom, key.top, key.bottom);
    page_ticks(page, key, 'y', scale, false);
}

static void explain_digits(Page *page, Box box, Scale scale) {
    char note[sizeof "0 is , 9 is " + 2 * sizeof(Numeral)];
    snprintf(note, sizeof note, "0 is %s, 9 is %s", scale_figure(scale, scale.low).text,
             scale_figure(scale, scale.high).text);
    page_caption(page, box, note);
}

#define CELLS ", $cells using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid linecolor palette"

void page_draw_heat_map(Page *page, const ChartPanel *panel) {
    const ChartGrid *grid = &panel->grid;
    bool text = page_is_text(page);
    if (!text)
        page_label(page,
                   (Label){.column = page_right(page),
                           .line = page->line,
                           .room = page->columns * 0.45,
                           .align = ALIGN_RIGHT,
                           .muted = true},
                   panel->measure.label);
    page_label(
        page, (Label){.column = PAGE_MARGIN, .line = page->line, .room = page->columns * 0.45, .muted = true},
        panel->y_label);
    page->line++;
    int rows = (int)grid->rows, lines = text ? rows : (int)fmin(MOST_LINES, fmax(4, ceil(1.5 * rows)));
    Box box = {.left = PAGE_MARGIN + 1 + fmin(widest(grid->row_labels, grid->rows), 20),
               .right = page_right(page) - (text ? 0 : KEY_COLUMNS),
               .top = page->line - 0.5,
               .bottom = page->line + lines - 0.5};
    if (text) /* whole columns for each cell, where there is room */
        box.right -= fmod(box.right - box.left, fmin((double)grid->columns, box.right - box.left));
    page->line += lines + 1;

    Scale scale = colour_scale(panel);
    page_frame(page, box, (Scale){.high = (double)grid->columns}, (Scale){.high = rows});
    label_sides(page, grid, box);
    page_caption(page, box, panel->x_label);
    bool figures_fit =
        (write_cells(page, panel, scale) + 1) * (double)grid->columns <= box.right - box.left &&
        0.7 * rows <= lines;
    if (!text) {
        draw_colours(page, panel, box, scale);
        page_plot(page, figures_fit ? CELLS
                            ", $cells using 1:2:4:5 with labels font ',11' textcolor rgb variable"
                                    : CELLS);
        return;
    }
    page_caption(page, box, panel->measure.label);
    if (!figures_fit)
        explain_digits(page, box, scale);
    page_plot(page, figures_fit ? ", $cells using 1:2:4 with labels" : ", $cells using 1:2:6 with labels");
}
