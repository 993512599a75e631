/* A run's summary as a figure. */
#ifndef KUMITE_PLOT_H
#define KUMITE_PLOT_H

#include <jansson.h>

#include "harness/chart/chart.h"

/* Returns `*size` bytes for the caller to free, as chart_render() does. */
char *plot_render(const json_t *summary, ChartFormat format, size_t *size, Problem *problem);

/* The same panels as SVG with no title, for a page that has its own. "" if there is nothing to draw. */
char *plot_render_bare(const json_t *summary, Problem *problem);

#endif
