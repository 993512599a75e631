/* A run's summary as a figure. */
#ifndef KUMITE_PLOT_H
#define KUMITE_PLOT_H

#include <jansson.h>

#include "harness/report/chart.h"

/* Returns `*size` bytes for the caller to free, as chart_render() does. */
char *plot_render(const json_t *summary, ChartFormat format, size_t *size, Problem *problem);

#endif
