#include "harness/explain/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/phrase.h"

enum { PAGE_WIDTH = 76, FEW_WEIGHTS = 12 };

static const json_t *candidate_at(const json_t *explanation, size_t index) {
    return json_array_get(json_object_get(explanation, "candidates"), index);
}

static double figure_in(const json_t *object, const char *list, const char *name) {
    return json_number_value(json_object_get(json_object_get(object, list), name));
}

/* Three digits or the whole part, for where room is short. */
static Phrase rounded(double value) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, fabs(value) < 100 || fabs(value) >= 1e9 ? "%.3g" : "%.0f",
             value);
    return phrase;
}

static bool is_curved(const json_t *explanation, const char *name) {
    return json_object_get(json_object_get(explanation, "curves"), name);
}

/* The best other move that the rules left, or nullptr. */
static const json_t *runner_up(const json_t *explanation) {
    return json_whole_at(explanation, "left") > 1 ? candidate_at(explanation, 1) : nullptr;
}

static void print_choice(const json_t *explanation) {
    const char *rule = json_text_at(explanation, "rule"), *asked = json_text_at(explanation, "asked");
    if (json_object_get(explanation, "match"))
        table_say("Match %s, decision %" PRId64 ", in tick %" PRId64 ": %s of %s, in seat %" PRId64 ".",
                  json_text_at(explanation, "match"), json_whole_at(explanation, "decision"),
                  json_whole_at(explanation, "tick"), json_text_at(explanation, "decider"),
                  json_text_at(explanation, "player"), json_whole_at(explanation, "seat"));
    if (*asked)
        table_say("Played: %s. What follows is what %s would have done.", json_text_at(explanation, "played"),
                  asked);
    table_say("Chosen: %s (%s)", json_text_at(explanation, "chosen"), json_text_at(explanation, "reason"));
    if (candidate_at(explanation, 0))
        table_say("Rules left %" PRId64 " of %s%s%s.", json_whole_at(explanation, "left"),
                  phrase_count(json_whole_at(explanation, "legal"), "legal move").text,
                  !*rule                                                    ? ""
                  : json_is_true(json_object_get(explanation, "follow_up")) ? ", by the skill rule "
                                                                            : ", by the gambit ",
                  rule);
    if (runner_up(explanation))
        table_say("Margin: %+g over the runner-up, %s.", json_figure_at(explanation, "margin"),
                  json_text_at(runner_up(explanation), "move"));
    table_gap();
}

static void add_part(Table *table, const json_t *candidate, const char *name) {
    table_cell(table, "%.4g", figure_in(candidate, "features", name));
    table_cell(table, "%.5g", figure_in(candidate, "contributions", name));
}

/* Of many weights, only those that add to the score of the chosen move or the runner-up. */
static void print_parts(const json_t *explanation) {
    const json_t *chosen = candidate_at(explanation, 0), *second = runner_up(explanation);
    json_t *parts = json_object_get(chosen, "contributions");
    Table table = {};
    table_columns(&table, "feature", ">weight", ">chosen", ">x weight", nullptr);
    if (second)
        table_columns(&table, ">runner-up", ">x weight", nullptr);
    for (void *at = json_object_iter(parts); at; at = json_object_iter_next(parts, at)) {
        const char *name = json_object_iter_key(at);
        if (json_object_size(parts) > FEW_WEIGHTS && figure_in(chosen, "contributions", name) == 0 &&
            figure_in(second, "contributions", name) == 0)
            continue;
        table_cell(&table, "%s%s", name, is_curved(explanation, name) ? " (through its curve)" : "");
        table_cell(&table, "%g", figure_in(explanation, "weights", name));
        add_part(&table, chosen, name);
        if (second)
            add_part(&table, second, name);
    }
    table_cell(&table, "score");
    table_cell(&table, "%s", "");
    for (size_t i = 0; i < (second ? 2 : 1); i++) {
        table_cell(&table, "%s", "");
        table_cell(&table, "%g", json_figure_at(candidate_at(explanation, i), "score"));
    }
    table_print(&table);
}

static void print_best(const json_t *explanation) {
    Table table = {};
    table_columns(&table, "best candidates", ">score", nullptr);
    for (size_t i = 0; candidate_at(explanation, i); i++) {
        table_cell(&table, "%s", json_text_at(candidate_at(explanation, i), "move"));
        table_cell(&table, "%g", json_figure_at(candidate_at(explanation, i), "score"));
    }
    table_print(&table);
}

/* A column for each move that fits and a row for each feature, of which there are more than fit across a
   page. Returns the first move that is left. */
static size_t print_features(const json_t *explanation, size_t first) {
    Table table = {};
    table_columns(&table, "feature", ">weight", nullptr);
    size_t end = first;
    for (size_t width = 0; candidate_at(explanation, end) && width < PAGE_WIDTH - 16; end++) {
        const char *move = json_text_at(candidate_at(explanation, end), "move");
        table_column(&table,
                     json_is_true(json_object_get(candidate_at(explanation, end), "kept")) ? ">%s" : ">(%s)",
                     move);
        width += 2 + (strlen(move) > 6 ? strlen(move) : 6);
    }
    json_t *names = json_object_get(candidate_at(explanation, 0), "features");
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        const char *name = json_object_iter_key(at);
        table_cell(&table, "%s", name);
        table_cell(&table, "%g", figure_in(explanation, "weights", name));
        for (size_t i = first; i < end; i++)
            table_cell(&table, "%.4g", figure_in(candidate_at(explanation, i), "features", name));
    }
    table_cell(&table, "score");
    table_cell(&table, "%s", "");
    for (size_t i = first; i < end; i++)
        table_cell(&table, "%g", json_figure_at(candidate_at(explanation, i), "score"));
    table_print(&table);
    return end;
}

static void add_map_cell(Table *table, const json_t *map, const json_t *x, const json_t *y,
                         const json_t *under) {
    const json_t *cells = json_object_get(map, "cells");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (!json_equal(json_object_get(cell, "x"), x) || !json_equal(json_object_get(cell, "y"), y))
            continue;
        bool kept = json_is_true(json_object_get(cell, "kept"));
        table_cell(table, i == 0 ? "*%s" : kept ? "%s" : "(%s)", rounded(json_figure_at(cell, "value")).text);
        return;
    }
    table_cell(table, *json_string_value(under) ? "[%s]" : ".%s", json_string_value(under));
}

static void print_map(const json_t *map) {
    const json_t *columns = json_object_get(map, "columns"), *rows = json_object_get(map, "rows");
    bool ruled = json_is_true(json_object_get(map, "pointed"));
    table_say("Map of %s, for the best move to each cell. * is chosen, () removed by rules, [] on the board.",
              json_text_at(map, "of"));
    Table table = {};
    table_column(&table, ">%s", ruled ? "y\\x" : "");
    for (size_t x = 0; x < json_array_size(columns); x++)
        table_column(&table, ">%" PRId64,
                     ruled ? (int64_t)json_integer_value(json_array_get(columns, x)) : (int64_t)x + 1);
    for (size_t y = 0; y < json_array_size(rows); y++) {
        if (ruled)
            table_cell(&table, "%" PRId64, (int64_t)json_integer_value(json_array_get(rows, y)));
        else
            table_cell(&table, "%s", "");
        for (size_t x = 0; x < json_array_size(columns); x++)
            add_map_cell(&table, map, json_array_get(columns, x), json_array_get(rows, y),
                         json_array_get(json_array_get(json_object_get(map, "picture"), y), x));
    }
    table_print(&table);
}

void explanation_print(const json_t *explanation, bool everything) {
    print_choice(explanation);
    if (!candidate_at(explanation, 0))
        return;
    print_parts(explanation);
    if (everything && json_whole_at(explanation, "legal") > json_whole_at(explanation, "left"))
        table_say("The moves that the rules removed are in brackets.");
    for (size_t first = 0; everything && candidate_at(explanation, first);)
        first = print_features(explanation, first);
    if (!everything && runner_up(explanation))
        print_best(explanation);
    if (json_object_get(explanation, "map"))
        print_map(json_object_get(explanation, "map"));
}

static json_t *brief_part(const json_t *explanation, const char *name) {
    const json_t *chosen = candidate_at(explanation, 0);
    return json_sprintf(is_curved(explanation, name) ? "%6s %s curve(%s)*%s" : "%6s %s %s*%s",
                        rounded(figure_in(chosen, "contributions", name)).text, name,
                        rounded(figure_in(chosen, "features", name)).text,
                        rounded(figure_in(explanation, "weights", name)).text);
}

/* Adds the largest parts of the chosen move's score, and the sum of the rest. */
static void add_brief_parts(json_t *lines, const json_t *explanation, size_t count) {
    const json_t *chosen = candidate_at(explanation, 0);
    json_t *parts = json_copy(json_object_get(chosen, "contributions"));
    for (size_t shown = 0; shown <= count; shown++) {
        const char *name = nullptr;
        double largest = 0, rest = 0;
        for (void *at = json_object_iter(parts); at; at = json_object_iter_next(parts, at)) {
            double part = json_number_value(json_object_iter_value(at));
            rest += part;
            if (fabs(part) > fabs(largest)) {
                largest = part;
                name = json_object_iter_key(at);
            }
        }
        if (!name)
            break;
        json_array_append_new(lines, shown == count ? json_sprintf("%6s the rest", rounded(rest).text)
                                                    : brief_part(explanation, name));
        json_object_del(parts, name);
    }
    json_decref(parts);
}

json_t *explanation_brief(const json_t *explanation, size_t parts) {
    const char *rule = json_text_at(explanation, "rule"), *reason = json_text_at(explanation, "reason");
    json_t *lines = json_pack("[s]", json_text_at(explanation, "chosen"));
    if (*reason)
        json_array_append_new(lines, json_sprintf("%.*s", (int)strcspn(reason, ":;"), reason));
    if (!candidate_at(explanation, 0))
        return lines;
    if (*rule)
        json_array_append_new(lines, json_sprintf("gambit %s", rule));
    json_array_append_new(lines,
                          json_sprintf("%" PRId64 " of %s left", json_whole_at(explanation, "left"),
                                       phrase_count(json_whole_at(explanation, "legal"), "move").text));
    json_array_append_new(lines,
                          json_sprintf(runner_up(explanation) ? "score %s, margin %s" : "score %s",
                                       rounded(json_figure_at(candidate_at(explanation, 0), "score")).text,
                                       rounded(json_figure_at(explanation, "margin")).text));
    add_brief_parts(lines, explanation, parts);
    if (runner_up(explanation))
        json_array_append_new(lines, json_string("next best:"));
    for (size_t i = 1; candidate_at(explanation, i); i++)
        json_array_append_new(
            lines, json_sprintf("%6s %s", rounded(json_figure_at(candidate_at(explanation, i), "score")).text,
                                json_text_at(candidate_at(explanation, i), "move")));
    return lines;
}
