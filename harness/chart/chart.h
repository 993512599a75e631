/* Draws figures from plain numbers and labels.

   Every string is optional and may hold any text; one that does not fit is cut short with an ellipsis. In a
   PNG or PDF, a character that no installed font has is drawn as '?'. NAN is a missing value, and an infinite
   end of an interval runs to the edge of the plot. LC_CTYPE must be a UTF-8 locale. */
#ifndef KUMITE_CHART_H
#define KUMITE_CHART_H

#include <stddef.h>

#include "games/base/problem.h"

typedef enum { CHART_SVG, CHART_PNG, CHART_PDF, CHART_TEXT } ChartFormat;

/* A value and its interval. There is no interval unless low < high, so both may be left zero. */
typedef struct {
    const char *label;
    double value, low, high;
} ChartRow;

typedef struct {
    double x, y, low, high; /* the interval is of y, as in ChartRow */
} ChartPoint;

typedef struct {
    const char *name;         /* among multiples */
    const ChartPoint *points; /* by rising x; any number of them */
    size_t count;
    bool marked; /* a dot on each point, for separate measurements */
} ChartCurve;

typedef struct {
    const char *const *column_labels, *const *row_labels; /* from the left, and from the bottom */
    size_t columns, rows;
    const double *values; /* values[row * columns + column] */
} ChartGrid;

typedef enum {
    CHART_BARS,      /* `rows`, as horizontal bars from zero with the figures beside them */
    CHART_POINTS,    /* `rows`, as dots */
    CHART_CURVES,    /* the first of `curves`, in a large plot */
    CHART_MULTIPLES, /* `curves`, each in a small plot with its own scale */
    CHART_HEAT_MAP,  /* `grid` */
} ChartKind;

/* What is measured: the length of a bar, the height of a curve, the colour of a cell. */
typedef struct {
    const char *label;
    bool percent;     /* the values are shares from 0 to 1, shown as percentages */
    double low, high; /* if low < high, the axis covers at least this */
    bool has_reference;
    double reference; /* such as an even score: a dashed line, and the colour between orange and blue */
} ChartMeasure;

typedef struct {
    ChartKind kind;
    const char *title;
    ChartMeasure measure;
    const char *x_label; /* of curves, and of a grid's columns */
    const char *y_label; /* of a grid's rows */

    const ChartRow *rows;
    size_t row_count;
    const ChartCurve *curves;
    size_t curve_count;
    ChartGrid grid;
} ChartPanel;

/* One or more panels, from the top down. */
typedef struct {
    const char *title, *subtitle;
    const ChartPanel *panels;
    size_t panel_count;
} Chart;

/* From the ending: .svg, .png, .pdf or .txt, in any letter case. */
bool chart_format_of(const char *path, ChartFormat *format, Problem *problem);

/* Returns `*size` bytes and then a terminator, for the caller to free. Text is 80 columns of UTF-8. */
char *chart_render(const Chart *chart, ChartFormat format, size_t *size, Problem *problem);

#endif
