#include "harness/print/sweep.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/summary/standing.h"

/* A longer table shows its best rows only. */
enum { MOST_ROWS = 50, BEST_ROWS = 15 };

static Style style_of(const json_t *object) {
    return pairing_is_solo(object) ? STYLE_POINTS : STYLE_PERCENT;
}

static double objective_of(const json_t *object) {
    return fmax(json_figure_at(object, pairing_objective(object)), -INFINITY); /* not yet played: last */
}

static int by_objective(const void *a, const void *b, void *points) {
    size_t i = *(const size_t *)a, j = *(const size_t *)b;
    double first = objective_of(json_array_get(points, i)), second = objective_of(json_array_get(points, j));
    return first != second ? (first < second) - (first > second) : (i > j) - (i < j);
}

static void add_point(Table *table, const json_t *factors, const json_t *point) {
    for (size_t i = 0; i < json_array_size(factors); i++) {
        const char *name = json_text_at(json_array_get(factors, i), "name");
        table_cell(table, "%s", phrase_setting(json_object_get(json_object_get(point, "values"), name)).text);
    }
    table_cell(table, "%" PRId64, json_whole_at(point, "games"));
    phrase_add_cells(table, point, pairing_objective(point), style_of(point));
    if (!pairing_is_solo(point))
        phrase_add_cells(table, point, "elo", STYLE_ELO);
    else if (*json_text_at(point, "b"))
        phrase_add_cells(table, point, "lead", STYLE_POINTS);
}

static void print_points(const json_t *factors, json_t *points) {
    const json_t *first = json_array_get(points, 0);
    size_t count = json_array_size(points), *order = memory_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    if (count > MOST_ROWS) {
        qsort_r(order, count, sizeof *order, by_objective, points);
        table_say("The best %d of %zu points, which luck flatters (--json has them all):", BEST_ROWS, count);
        count = BEST_ROWS;
    }
    Table table = {.title = "Points of the sweep"};
    for (size_t i = 0; i < json_array_size(factors); i++)
        table_column(&table, ">%s", json_text_at(json_array_get(factors, i), "name"));
    table_column(&table, ">games");
    if (pairing_is_solo(first))
        table_columns(&table, ">mean", "95% interval", nullptr);
    if (*json_text_at(first, "b")) {
        table_column(&table, pairing_is_solo(first) ? ">lead over %s" : ">score v %s",
                     json_text_at(first, "b"));
        table_columns(&table, "95% interval", nullptr);
    }
    if (!pairing_is_solo(first))
        table_columns(&table, ">Elo", "95% interval", nullptr);
    for (size_t i = 0; i < count; i++)
        add_point(&table, factors, json_array_get(points, order[i]));
    table_print(&table);
    free(order);
}

/* Of the levels that have been played, adds that with the highest figure or, if `sign` is negative, the
   lowest. */
static void add_extreme(Table *table, const json_t *levels, double sign) {
    const json_t *extreme = json_array_get(levels, 0);
    for (size_t i = 1; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        if (json_whole_at(level, "points") &&
            (!json_whole_at(extreme, "points") || sign * objective_of(level) > sign * objective_of(extreme)))
            extreme = level;
    }
    table_cell(table, "%s", phrase_setting(json_object_get(extreme, "value")).text);
    phrase_add_cells(table, extreme, pairing_objective(extreme), style_of(extreme));
}

static void print_effects(const json_t *effects) {
    if (!effects)
        return;
    Table table = {.title = "Main effects"};
    table_columns(&table, "main effect", ">lowest at", ">average", "95% interval", ">highest at", ">average",
                  "95% interval", nullptr);
    for (size_t i = 0; i < json_array_size(effects); i++) {
        const json_t *effect = json_array_get(effects, i);
        table_cell(&table, "%s", json_text_at(effect, "name"));
        add_extreme(&table, json_object_get(effect, "levels"), -1);
        add_extreme(&table, json_object_get(effect, "levels"), 1);
    }
    table_print(&table);
}

static void print_ranking(const json_t *ranking, const json_t *points) {
    const json_t *first = json_array_get(points, 0);
    bool solo = pairing_is_solo(first);
    Table table = {.title = "What each weight is worth"};
    table_columns(&table, "weight", ">value", solo ? ">worth in points" : ">worth in Elo", "95% interval",
                  ">games", nullptr);
    if (solo)
        table_column(&table, ">mean without it");
    else
        table_column(&table, ">score v %s without it", json_text_at(first, "b"));
    for (size_t i = 0; i < json_array_size(ranking); i++) {
        const json_t *entry = json_array_get(ranking, i);
        const json_t *point = json_array_get(points, (size_t)json_whole_at(entry, "point"));
        table_cell(&table, "%s", json_text_at(entry, "name"));
        table_cell(&table, "%g", json_figure_at(entry, "weight"));
        phrase_add_cells(&table, entry, "worth", solo ? STYLE_POINTS : STYLE_ELO);
        table_cell(&table, "%" PRId64, json_whole_at(point, "games"));
        table_cell(&table, "%s", phrase_value(point, pairing_objective(point), style_of(point)).text);
    }
    table_print(&table);
}

static void print_baseline(const json_t *baseline) {
    if (!baseline)
        return;
    double score = json_figure_at(baseline, "score");
    table_say("With all its weights, %s scores %s against %s.", json_text_at(baseline, "a"),
              phrase_estimate(baseline, "score", STYLE_PERCENT).text, json_text_at(baseline, "b"));
    if (score == 0 || score == 1)
        table_say("Warning: that leaves nothing to measure a weight by. Choose a closer opponent.");
}

void print_sweep(const json_t *summary) {
    json_t *points = json_object_get(summary, "points"), *ranking = json_object_get(summary, "ranking");
    if (!json_array_size(points))
        return;
    if (ranking)
        print_ranking(ranking, points);
    else
        print_points(json_object_get(summary, "factors"), points);
    print_effects(json_object_get(summary, "effects"));
    print_baseline(json_object_get(summary, "baseline"));
}
