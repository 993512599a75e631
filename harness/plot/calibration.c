/* The panels of a calibration: the levels, and the probes that found them. */
#include <math.h>
#include <stdlib.h>

#include "harness/plot/figure.h"

static constexpr double NEARBY = 0.03; /* of the whole range */

static ChartMeasure measure_of(Figure *figure, const json_t *pairing) {
    return (ChartMeasure){
        .label = figure_keep(figure, memory_printf("score against %s", json_text_at(pairing, "b"))),
        .percent = true,
        .high = 1};
}

static void add_levels(Figure *figure, const json_t *levels, const char *factor) {
    ChartRow *rows = figure_keep(figure, memory_zeroed(json_array_size(levels), sizeof *rows));
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        char *label = memory_printf("%g%%%s: %s = %g", 100 * json_figure_at(level, "target"),
                                    json_is_true(json_object_get(level, "reached")) ? "" : " (not reached)",
                                    factor, json_figure_at(level, "value"));
        rows[i] = figure_row(figure_keep(figure, label), level, "score");
    }
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = CHART_BARS,
                     .title = "The levels on unused seeds, with 95% intervals",
                     .measure = measure_of(figure, json_array_get(levels, 0)),
                     .rows = rows,
                     .row_count = json_array_size(levels)};
}

static int by_x(const void *a, const void *b) {
    double first = ((const ChartPoint *)a)->x, second = ((const ChartPoint *)b)->x;
    return (first > second) - (first < second);
}

static double position_of(const json_t *probe, const char *factor) {
    return json_figure_at(json_object_get(probe, "values"), factor);
}

/* Probes crowd around each level, where the small ones would only blur the curve. The first two are
   the ends. */
static bool has_larger_neighbour(const json_t *probes, size_t index, const char *factor) {
    const json_t *probe = json_array_get(probes, index);
    double width =
        fabs(position_of(json_array_get(probes, 1), factor) - position_of(json_array_get(probes, 0), factor));
    for (size_t i = 0; i < json_array_size(probes); i++) {
        const json_t *other = json_array_get(probes, i);
        if (json_whole_at(other, "games") > json_whole_at(probe, "games") &&
            fabs(position_of(other, factor) - position_of(probe, factor)) < NEARBY * width)
            return true;
    }
    return false;
}

static void add_probes(Figure *figure, const json_t *probes, const char *factor) {
    size_t count = 0;
    ChartPoint *points = figure_keep(figure, memory_zeroed(json_array_size(probes), sizeof *points));
    for (size_t i = 0; i < json_array_size(probes); i++) {
        const json_t *probe = json_array_get(probes, i);
        ChartRow row = figure_row(nullptr, probe, "score");
        if (!has_larger_neighbour(probes, i, factor))
            points[count++] = (ChartPoint){position_of(probe, factor), row.value, row.low, row.high};
    }
    qsort(points, count, sizeof *points, by_x);
    ChartCurve *curve = figure_keep(figure, memory_zeroed(1, sizeof *curve));
    *curve = (ChartCurve){.points = points, .count = count, .marked = true};
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = CHART_CURVES,
                     .title = "The largest probes of the search, with a 95% band",
                     .measure = measure_of(figure, json_array_get(probes, 0)),
                     .x_label = factor,
                     .curves = curve,
                     .curve_count = 1};
}

void figure_add_calibration(Figure *figure, const json_t *summary) {
    const json_t *levels = json_object_get(summary, "levels"), *probes = json_object_get(summary, "probes");
    if (json_array_size(levels))
        add_levels(figure, levels, json_text_at(summary, "by"));
    if (json_array_size(probes))
        add_probes(figure, probes, json_text_at(summary, "by"));
}
