/* What the panels draw with. A page is a grid of character cells, counted from the top left, so that one
   layout serves both pictures and terminals. Whole numbers are the middles of cells. */
#ifndef KUMITE_CHART_PAGE_H
#define KUMITE_CHART_PAGE_H

#include <stdio.h>

#include "harness/chart/glyphs.h"
#include "harness/chart/scale.h"

enum { PAGE_MARGIN = 2, PAGE_TEXT_COLUMNS = 80, PAGE_PICTURE_COLUMNS = 104 };

/* The hues are Okabe and Ito's, which stay apart for colour-blind readers. */
enum {
    COLOUR_INK = 0x1F2933,
    COLOUR_MUTED = 0x616E7C,
    COLOUR_NEUTRAL = 0x9AA5B1,
    COLOUR_GRID = 0xE4E7EB,
    COLOUR_WHITE = 0xFFFFFF,
    COLOUR_BLUE = 0x0072B2,
    COLOUR_ORANGE = 0xD55E00,
};

/* A word joiner, which cannot be seen. It is put into labels that gnuplot would misread. */
#define PAGE_FILLER "\xE2\x81\xA0"

typedef struct {
    FILE *script; /* places in it are given by gnuplot functions X(column) and Y(line) */
    ChartFormat format;
    int columns;
    int line; /* the first that is still free */
    Glyphs glyphs;
} Page;

typedef struct {
    double left, right, top, bottom;
} Box;

typedef enum { FONT_PLAIN, FONT_SMALL, FONT_STRONG, FONT_TITLE } Font;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    double column, line;
    double room; /* in columns; 0 for the width of the page */
    Align align;
    Font font;
    bool muted;
} Label;

static inline bool page_is_text(const Page *page) {
    return page->format == CHART_TEXT;
}

/* The last column inside the margin. */
static inline int page_right(const Page *page) {
    return page->columns - 1 - PAGE_MARGIN;
}

/* In columns. nullptr is empty. */
int page_text_width(const char *text);

/* Labels appear with the next plot. nullptr is none. */
void page_label(Page *page, Label label, const char *text);

/* The same on the next free line, which it takes, at the left margin. */
void page_heading(Page *page, Font font, const char *text);

/* The same, centred under a box. */
void page_caption(Page *page, Box box, const char *text);

/* Sets up a plot with no ticks. Data blocks, page_ticks() and the like follow, and then page_plot(). */
void page_frame(Page *page, Box box, Scale x, Scale y);

/* Labels the ticks of the axis 'x' or 'y', with grid lines if asked. */
void page_ticks(Page *page, Box box, char axis, Scale scale, bool grid);

/* A dashed line across the plot at the measure's reference, if it has one, on the axis 'x' or 'y'. */
void page_reference(Page *page, Box box, char axis, Scale scale, ChartMeasure measure);

/* Draws. `clauses` are those of gnuplot's `plot`, each after a comma. Leave missing values out of the data:
   gnuplot 5.4 can crash on a NaN that it is to mark with a character. */
void page_plot(Page *page, const char *clauses);

/* Each kind of panel draws from the first free line, and moves that on. */
void page_draw_rows(Page *page, const ChartPanel *panel);
void page_draw_curves(Page *page, const ChartPanel *panel);
void page_draw_multiples(Page *page, const ChartPanel *panel);
void page_draw_heat_map(Page *page, const ChartPanel *panel);

#endif
