#include "harness/print/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/calibration.h"
#include "harness/print/people.h"
#include "harness/print/phrase.h"
#include "harness/print/remarks.h"
#include "harness/print/sweep.h"
#include "harness/print/verdict.h"
#include "harness/summary/standing.h"

static bool has_b(const json_t *pairing) {
    return json_is_string(json_object_get(pairing, "b"));
}

static void add_pairing(Table *table, const json_t *pairing) {
    table_cell(table, "%s", json_text_at(pairing, "a"));
    if (has_b(pairing))
        table_cell(table, "%s", json_text_at(pairing, "b"));
    table_cell(table, "%" PRId64, json_whole_at(pairing, "games"));
    if (pairing_is_solo(pairing)) {
        phrase_add_cells(table, pairing, "mean_a", STYLE_POINTS);
        if (!has_b(pairing))
            return;
        table_cell(table, "%s", phrase_value(pairing, "mean_b", STYLE_POINTS).text);
        phrase_add_cells(table, pairing, "lead", STYLE_POINTS);
        return;
    }
    phrase_add_record(table, pairing);
    phrase_add_cells(table, pairing, "elo", STYLE_ELO);
}

static void print_pairings(const json_t *pairings) {
    if (!json_array_size(pairings))
        return;
    Table table = {.title = "Results"};
    if (!has_b(json_array_get(pairings, 0)))
        table_columns(&table, "agent", ">games", ">mean", "95% interval", nullptr);
    else if (pairing_is_solo(json_array_get(pairings, 0)))
        table_columns(&table, "a", "b", ">games", ">a's mean", "95% interval", ">b's mean", ">a's lead",
                      "95% interval", nullptr);
    else
        table_columns(&table, "a", "b", ">games", ">won-drew-lost", ">a's score", "95% interval", ">Elo",
                      "95% interval", nullptr);
    for (size_t i = 0; i < json_array_size(pairings); i++)
        add_pairing(&table, json_array_get(pairings, i));
    table_print(&table);
}

/* An agent that never lost comes above every finite rating, and one that never scored below. */
static double rank_of(const json_t *rating) {
    const double beyond = 1e6;
    double elo = json_figure_at(rating, "elo"), low = json_figure_at(rating, "elo_lo"),
           high = json_figure_at(rating, "elo_hi");
    return isfinite(elo) ? elo : isfinite(low) ? low + beyond : isfinite(high) ? high - beyond : -2 * beyond;
}

static int by_rank(const void *a, const void *b) {
    double first = rank_of(*(const json_t *const *)a), second = rank_of(*(const json_t *const *)b);
    return (first < second) - (first > second);
}

/* With two agents, the pairing already says it all. */
static void print_ratings(const json_t *ratings) {
    size_t count = json_array_size(ratings);
    if (count <= 2)
        return;
    const json_t **sorted = memory_zeroed(count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_array_get(ratings, i);
    qsort(sorted, count, sizeof(json_t *), by_rank);
    Table table = {.title = "Ratings"};
    table_columns(&table, "agent", ">rating", "95% interval", nullptr);
    for (size_t i = 0; i < count; i++) {
        table_cell(&table, "%s", json_text_at(sorted[i], "agent"));
        /* The only agent with a finite rating has 0 by definition, not by measurement. */
        bool is_anchor = json_figure_at(sorted[i], "elo_lo") == json_figure_at(sorted[i], "elo_hi");
        table_cell(&table, "%s", phrase_value(sorted[i], "elo", STYLE_ELO).text);
        table_cell(&table, "%s",
                   is_anchor ? "(sets the scale)" : phrase_interval(sorted[i], "elo", STYLE_ELO).text);
    }
    table_print(&table);
    free(sorted);
}

static void print_weights(const json_t *summary) {
    const json_t *axes = json_object_get(summary, "axes"), *path = json_object_get(summary, "path");
    if (!json_array_size(path))
        return;
    const json_t *latest = json_object_get(json_array_get(path, json_array_size(path) - 1), "weights");
    bool rejected = strcmp(json_text_at(summary, "verdict"), "worse") == 0;
    bool has_spreads = !game_is_external(json_text_at(summary, "game"));
    Table table = {.title = "Weights before and after"};
    table_columns(&table, "weight", ">start",
                  rejected                            ? ">tried"
                  : *json_text_at(summary, "verdict") ? ">tuned"
                                                      : ">so far",
                  has_spreads ? ">sway" : nullptr, nullptr);
    for (size_t i = 0; i < json_array_size(axes); i++) {
        const json_t *axis = json_array_get(axes, i);
        double weight = json_figure_at(latest, json_text_at(axis, "name"));
        table_cell(&table, "%s", json_text_at(axis, "name"));
        table_cell(&table, "%g", json_figure_at(axis, "start"));
        table_cell(&table, "%g", weight);
        if (has_spreads)
            table_cell(&table, "%s",
                       phrase_number(fabs(weight) * json_figure_at(axis, "spread"), STYLE_POINTS).text);
    }
    table_print(&table);
}

void print_tables(const json_t *summary) {
    print_weights(summary);
    if (json_object_get(summary, "design"))
        print_sweep(summary);
    else if (json_object_get(summary, "levels"))
        print_calibration(summary);
    else
        print_pairings(json_object_get(summary, "pairings"));
    /* A solo game is judged by mean points, and ratings by seeds won could put its agents in
       another order. */
    if (!pairing_is_solo(json_array_get(json_object_get(summary, "pairings"), 0)))
        print_ratings(json_object_get(summary, "ratings"));
    print_people(summary);
}

void print_summary(const json_t *summary) {
    char *title = phrase_title(summary);
    table_say("Run %" PRId64 ": %s, %s", json_whole_at(summary, "run"), title, phrase_facts(summary).text);
    free(title);
    table_gap();
    print_tables(summary);
    print_remarks(summary);
    print_verdict(summary);
    if (json_object_get(summary, "file"))
        table_say("Wrote %s.", json_text_at(summary, "file"));
}
