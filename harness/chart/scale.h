/* The range of an axis, its round ticks, and how its numbers are written. */
#ifndef KUMITE_CHART_SCALE_H
#define KUMITE_CHART_SCALE_H

#include "harness/chart/chart.h"

typedef struct {
    double low, high;
    double step; /* between ticks, once it is finished */
    bool percent;
} Scale;

typedef struct {
    char text[32];
} Numeral;

/* Covers nothing but the measure's own range and reference. */
Scale scale_start(ChartMeasure measure);

/* Widens it to a value, if that is finite. */
void scale_cover(Scale *scale, double value);

/* Widens it to a value and its interval. */
void scale_cover_interval(Scale *scale, double value, double low, double high);

/* Gives it a width, and chooses the step for about `steps` steps. */
void scale_finish(Scale *scale, int steps);

/* Widens a finished scale to whole steps. */
void scale_round(Scale *scale);

double scale_clamp(Scale scale, double value);

/* Short, for an axis: 50%, 0.25, 40k. */
Numeral scale_tick(Scale scale, double value);

/* With as many decimals as the scale's width deserves. A share is never rounded to 0% or 100%. */
Numeral scale_figure(Scale scale, double value);

#endif
