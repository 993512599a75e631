/* The panels of a sweep: a curve for one factor, a heat map for two, main effects for two or more, and the
   ranking of an ablation. */
#include <stdlib.h>
#include <string.h>

#include "harness/plot/figure.h"
#include "harness/print/phrase.h"
#include "harness/summary/bins.h"
#include "harness/summary/standing.h"

/* A cell of a heat map holds about this many samples, so that few stay empty. */
enum { SAMPLES_PER_CELL = 2, MOST_MARKS = 60 };

static ChartMeasure measure_of(Figure *figure, const json_t *point) {
    if (pairing_is_solo(point))
        return (ChartMeasure){.label = "mean points"};
    ChartMeasure measure = FIGURE_SCORE;
    measure.label = figure_keep(figure, memory_printf("score against %s", json_text_at(point, "b")));
    return measure;
}

static const char *label_of(Figure *figure, const json_t *value) {
    return figure_keep(figure, memory_printf("%s", phrase_setting(value).text));
}

static ChartPoint point_of(const json_t *value, const json_t *object) {
    ChartRow row = figure_row(nullptr, object, pairing_objective(object));
    return (ChartPoint){json_number_value(value), row.value, row.low, row.high};
}

static void add_one_factor(Figure *figure, const json_t *factor, const json_t *points) {
    Bins bins = bins_of(factor, points, SIZE_MAX);
    ChartRow *rows = figure_keep(figure, memory_zeroed(bins.count, sizeof *rows));
    ChartPoint *dots = figure_keep(figure, memory_zeroed(bins.count, sizeof *dots));
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i),
                     *value = json_array_get(bins.values, bins.of_point[i]);
        rows[bins.of_point[i]] = figure_row(label_of(figure, value), point, pairing_objective(point));
        dots[bins.of_point[i]] = point_of(value, point);
    }
    ChartCurve *curve = figure_keep(figure, memory_zeroed(1, sizeof *curve));
    *curve = (ChartCurve){.points = dots, .count = bins.count, .marked = bins.count <= MOST_MARKS};
    bool labelled = json_object_get(factor, "labels");
    const char *name = json_text_at(factor, "name");
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = labelled ? CHART_POINTS : CHART_CURVES,
                     .title = figure_keep(figure, memory_printf("By %s, with %s", name,
                                                                labelled ? "95% intervals" : "a 95% band")),
                     .measure = measure_of(figure, json_array_get(points, 0)),
                     .x_label = labelled ? nullptr : name,
                     .rows = rows,
                     .row_count = bins.count,
                     .curves = curve,
                     .curve_count = 1};
    bins_destroy(&bins);
}

static const char *const *labels_of(Figure *figure, const Bins *bins) {
    const char **labels = figure_keep(figure, memory_zeroed(bins->count, sizeof *labels));
    for (size_t i = 0; i < bins->count; i++)
        labels[i] = label_of(figure, json_array_get(bins->values, i));
    return labels;
}

static void add_heat_map(Figure *figure, const json_t *factors, const json_t *points, bool sampled) {
    size_t count = json_array_size(points);
    size_t most = sampled ? (size_t)fmax(1, sqrt((double)count / SAMPLES_PER_CELL)) : SIZE_MAX;
    Bins across = bins_of(json_array_get(factors, 0), points, most),
         up = bins_of(json_array_get(factors, 1), points, most);
    size_t cells = across.count * up.count;
    double *values = figure_keep(figure, memory_zeroed(cells, sizeof *values));
    double *counts = figure_keep(figure, memory_zeroed(cells, sizeof *counts));
    for (size_t i = 0; i < count; i++) {
        double value = point_of(nullptr, json_array_get(points, i)).y;
        size_t cell = up.of_point[i] * across.count + across.of_point[i];
        values[cell] += isnan(value) ? 0 : value;
        counts[cell] += !isnan(value);
    }
    for (size_t cell = 0; cell < cells; cell++)
        values[cell] = counts[cell] > 0 ? values[cell] / counts[cell] : NAN;
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = CHART_HEAT_MAP,
                     .title = sampled ? "The mean of the samples in each cell" : "Every point",
                     .measure = measure_of(figure, json_array_get(points, 0)),
                     .x_label = json_text_at(json_array_get(factors, 0), "name"),
                     .y_label = json_text_at(json_array_get(factors, 1), "name"),
                     .grid = {.column_labels = labels_of(figure, &across),
                              .row_labels = labels_of(figure, &up),
                              .columns = across.count,
                              .rows = up.count,
                              .values = values}};
    bins_destroy(&across);
    bins_destroy(&up);
}

static bool is_labelled(const json_t *effect) {
    return json_is_string(json_object_get(json_array_get(json_object_get(effect, "levels"), 0), "value"));
}

/* All on one scale, so that a steeper line is a larger effect. */
static void add_numeric_effects(Figure *figure, const json_t *effects, ChartMeasure measure) {
    ChartCurve *curves = figure_keep(figure, memory_zeroed(json_array_size(effects), sizeof *curves));
    size_t count = 0;
    measure.low = measure.high = NAN;
    for (size_t i = 0; i < json_array_size(effects); i++) {
        const json_t *effect = json_array_get(effects, i), *levels = json_object_get(effect, "levels");
        if (is_labelled(effect))
            continue;
        ChartPoint *dots = figure_keep(figure, memory_zeroed(json_array_size(levels), sizeof *dots));
        for (size_t j = 0; j < json_array_size(levels); j++) {
            dots[j] =
                point_of(json_object_get(json_array_get(levels, j), "value"), json_array_get(levels, j));
            measure.low = fmin(measure.low, fmin(dots[j].y, dots[j].low));
            measure.high = fmax(measure.high, fmax(dots[j].y, dots[j].high));
        }
        curves[count++] = (ChartCurve){json_text_at(effect, "name"), dots, json_array_size(levels), true};
    }
    if (count)
        figure->panels[figure->panel_count++] =
            (ChartPanel){.kind = count > 1 ? CHART_MULTIPLES : CHART_CURVES,
                         .title = "Main effects: each factor averaged over the others, with a 95% band",
                         .measure = measure,
                         .x_label = count > 1 ? nullptr : curves->name,
                         .curves = curves,
                         .curve_count = count};
}

static void add_labelled_effects(Figure *figure, const json_t *effects, ChartMeasure measure) {
    ChartRow *rows = nullptr;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(effects); i++) {
        const json_t *effect = json_array_get(effects, i), *levels = json_object_get(effect, "levels");
        for (size_t j = 0; is_labelled(effect) && j < json_array_size(levels); j++) {
            const json_t *level = json_array_get(levels, j);
            char *label =
                memory_printf("%s = %s", json_text_at(effect, "name"), json_text_at(level, "value"));
            rows = memory_resize(rows, count + 1, sizeof *rows);
            rows[count++] = figure_row(figure_keep(figure, label), level, pairing_objective(level));
        }
    }
    if (count)
        figure->panels[figure->panel_count++] =
            (ChartPanel){.kind = CHART_POINTS,
                         .title = "Main effects: each choice averaged over the rest, with 95% intervals",
                         .measure = measure,
                         .rows = figure_keep(figure, rows),
                         .row_count = count};
}

static void add_ranking(Figure *figure, const json_t *ranking, bool solo) {
    ChartRow *rows = figure_keep(figure, memory_zeroed(json_array_size(ranking), sizeof *rows));
    for (size_t i = 0; i < json_array_size(ranking); i++) {
        const json_t *entry = json_array_get(ranking, i);
        ChartRow *row = &rows[i];
        *row = figure_row(json_text_at(entry, "name"), entry, "worth");
        /* If one side took every point, the interval has one end, and the bar runs off the other way. */
        if (isfinite(row->low) && isnan(row->high))
            row->value = row->high = INFINITY;
        else if (isnan(row->low) && isfinite(row->high))
            row->value = row->low = -INFINITY;
    }
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = CHART_BARS,
                     .title = "What each weight is worth, with 95% intervals",
                     .measure = {.label = solo ? "points lost when it is 0" : "Elo lost when it is 0",
                                 .has_reference = true},
                     .rows = rows,
                     .row_count = json_array_size(ranking)};
}

/* The one figure of the best point that its luck in the sweep has no part in. */
static void add_check(Figure *figure, const json_t *summary) {
    const json_t *check = json_object_get(summary, "check");
    const json_t *best =
        json_array_get(json_object_get(summary, "points"), (size_t)json_whole_at(summary, "best"));
    if (!json_is_integer(json_object_get(summary, "best")) || !json_is_object(check))
        return;
    ChartRow *rows = figure_keep(figure, memory_zeroed(2, sizeof *rows));
    rows[0] = figure_row("in the sweep", best, pairing_objective(best));
    rows[1] = figure_row("on unused seeds", check, pairing_objective(check));
    char *values = phrase_settings(json_object_get(best, "values"));
    figure->panels[figure->panel_count++] =
        (ChartPanel){.kind = CHART_POINTS,
                     .title = figure_keep(figure, memory_printf("The best point: %s", values)),
                     .measure = measure_of(figure, check),
                     .rows = rows,
                     .row_count = 2};
    free(values);
}

void figure_add_sweep(Figure *figure, const json_t *summary) {
    const json_t *factors = json_object_get(summary, "factors"), *points = json_object_get(summary, "points");
    const json_t *effects = json_object_get(summary, "effects"), *first = json_array_get(points, 0);
    if (json_object_get(summary, "ranking")) {
        add_ranking(figure, json_object_get(summary, "ranking"), pairing_is_solo(first));
        return;
    }
    if (json_array_size(factors) == 1)
        add_one_factor(figure, json_array_get(factors, 0), points);
    if (json_array_size(factors) == 2)
        add_heat_map(figure, factors, points, strcmp(json_text_at(summary, "design"), "samples") == 0);
    add_numeric_effects(figure, effects, measure_of(figure, first));
    add_labelled_effects(figure, effects, measure_of(figure, first));
    add_check(figure, summary);
}
