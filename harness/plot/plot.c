#include "harness/plot/plot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/plot/figure.h"
#include "harness/print/phrase.h"
#include "harness/summary/standing.h"

/* A round robin reads best with the winner of each pairing named first. */
static void add_win_rates(Figure *figure, const json_t *pairings) {
    size_t count = json_array_size(pairings);
    ChartRow *rows = figure_keep(figure, memory_zeroed(count, sizeof *rows));
    bool round_robin = strcmp(json_text_at(json_array_get(pairings, 0), "a"),
                              json_text_at(json_array_get(pairings, count - 1), "a")) != 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *pairing = json_array_get(pairings, i);
        ChartRow row = figure_row(nullptr, pairing, "score");
        bool turned =
            round_robin && row.value < 0.5 && !json_object_get(json_array_get(pairings, 0), "values");
        rows[i] = turned ? (ChartRow){nullptr, 1 - row.value, 1 - row.high, 1 - row.low} : row;
        rows[i].label =
            figure_keep(figure, memory_printf("%s v %s", json_text_at(pairing, turned ? "b" : "a"),
                                              json_text_at(pairing, turned ? "a" : "b")));
    }
    ChartPanel *panel = &figure->panels[figure->panel_count++];
    *panel = (ChartPanel){.kind = CHART_BARS,
                          .title = "Win rates, with 95% intervals",
                          .measure = FIGURE_SCORE,
                          .rows = rows,
                          .row_count = count};
    panel->measure.label = "score of the first agent (a draw counts half)";
}

static void add_means(Figure *figure, const json_t *pairings) {
    ChartRow *rows = figure_keep(figure, memory_zeroed(2 * json_array_size(pairings), sizeof *rows));
    size_t count = 0;
    for (size_t i = 0; i < 2 * json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i / 2);
        const char *name = json_text_at(pairing, i % 2 ? "b" : "a");
        size_t row = 0;
        while (row < count && strcmp(rows[row].label, name) != 0)
            row++;
        if (*name && row == count)
            rows[count++] = figure_row(name, pairing, i % 2 ? "mean_b" : "mean_a");
    }
    figure->panels[figure->panel_count++] = (ChartPanel){.kind = CHART_BARS,
                                                         .title = "Mean scores, with 95% intervals",
                                                         .measure.label = "points",
                                                         .rows = rows,
                                                         .row_count = count};
}

/* The start is level with itself, and the last point is the final check. Those two alone make no curve: a
   line between them would claim a steady rise that nobody measured. */
static void add_tuning_curve(Figure *figure, const json_t *curve, const json_t *check) {
    size_t count = json_array_size(curve) + (check != nullptr);
    if (json_array_size(curve) == 0)
        return;
    bool solo = pairing_is_solo(json_array_get(curve, 0));
    ChartPoint *points = figure_keep(figure, memory_zeroed(count + 1, sizeof *points));
    points[0].y = points[0].low = points[0].high = solo ? 0 : 0.5;
    for (size_t i = 0; i < count; i++) {
        const json_t *pairing = i < json_array_size(curve) ? json_array_get(curve, i) : check;
        ChartRow row = figure_row(nullptr, pairing, solo ? "lead" : "score");
        points[i + 1] = (ChartPoint){json_figure_at(json_object_get(pairing, "values"), "games"), row.value,
                                     row.low, row.high};
    }
    ChartCurve *line = figure_keep(figure, memory_zeroed(1, sizeof *line));
    *line = (ChartCurve){.points = points, .count = count + 1, .marked = true};
    figure->panels[figure->panel_count++] = (ChartPanel){
        .kind = CHART_CURVES,
        .title = "Against the start, on seeds that the search did not use, with a 95% band",
        .measure = solo ? (ChartMeasure){.label = "lead in points", .has_reference = true} : FIGURE_SCORE,
        .x_label = "games of search",
        .curves = line,
        .curve_count = 1};
}

static void add_weight_paths(Figure *figure, const json_t *axes, const json_t *path) {
    size_t count = json_array_size(axes), steps = json_array_size(path);
    ChartCurve *curves = figure_keep(figure, memory_zeroed(count, sizeof *curves));
    for (size_t i = 0; i < count; i++) {
        const char *name = json_text_at(json_array_get(axes, i), "name");
        ChartPoint *points = figure_keep(figure, memory_zeroed(steps, sizeof *points));
        for (size_t step = 0; step < steps; step++) {
            const json_t *checkpoint = json_array_get(path, step);
            points[step] = (ChartPoint){.x = json_figure_at(checkpoint, "games"),
                                        .y = json_figure_at(json_object_get(checkpoint, "weights"), name)};
        }
        curves[i] = (ChartCurve){.name = name, .points = points, .count = steps};
    }
    figure->panels[figure->panel_count++] = (ChartPanel){.kind = CHART_MULTIPLES,
                                                         .title = "Each weight's path",
                                                         .x_label = "games of search",
                                                         .curves = curves,
                                                         .curve_count = count};
}

static void add_panels(Figure *figure, const json_t *summary) {
    const json_t *pairings = json_object_get(summary, "pairings"), *path = json_object_get(summary, "path");
    const json_t *check = json_object_get(summary, "check");
    if (json_array_size(pairings))
        (pairing_is_solo(json_array_get(pairings, 0)) ? add_means : add_win_rates)(figure, pairings);
    add_tuning_curve(figure, json_object_get(summary, "curve"), json_is_object(check) ? check : nullptr);
    if (json_array_size(path))
        add_weight_paths(figure, json_object_get(summary, "axes"), path);
}

/* It has no panels if the run has nothing to draw. */
static Figure figure_of(const json_t *summary) {
    Figure figure = {};
    if (!json_whole_at(summary, "matches"))
        return figure;
    if (json_object_get(summary, "design"))
        figure_add_sweep(&figure, summary);
    else if (json_object_get(summary, "levels"))
        figure_add_calibration(&figure, summary);
    else
        add_panels(&figure, summary);
    return figure;
}

static void figure_destroy(Figure *figure) {
    while (figure->block_count)
        free(figure->blocks[--figure->block_count]);
    free(figure->blocks);
}

char *plot_render(const json_t *summary, ChartFormat format, size_t *size, Problem *problem) {
    Figure figure = figure_of(summary);
    char *title = figure_keep(&figure, phrase_title(summary));
    Chart chart = {
        .title = figure_keep(&figure, memory_printf("kumite %s", title)),
        .subtitle = figure_keep(&figure, memory_printf("run %" PRId64 ", %s", json_whole_at(summary, "run"),
                                                       phrase_facts(summary).text)),
        .panels = figure.panels,
        .panel_count = figure.panel_count};
    char *bytes = nullptr;
    if (figure.panel_count)
        bytes = chart_render(&chart, format, size, problem);
    else
        problem_input(problem, "run %" PRId64 " has no results to plot", json_whole_at(summary, "run"));
    figure_destroy(&figure);
    return bytes;
}

char *plot_render_bare(const json_t *summary, Problem *problem) {
    Figure figure = figure_of(summary);
    Chart chart = {.panels = figure.panels, .panel_count = figure.panel_count};
    size_t size = 0;
    char *svg =
        figure.panel_count ? chart_render(&chart, CHART_SVG, &size, problem) : memory_printf("%s", "");
    figure_destroy(&figure);
    return svg;
}
