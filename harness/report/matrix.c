#include "harness/report/matrix.h"

#include <math.h>

#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/report/html.h"
#include "harness/summary/standing.h"

static bool is_between(const json_t *pairing, const json_t *a, const json_t *b) {
    return json_equal(json_object_get(pairing, "a"), a) && json_equal(json_object_get(pairing, "b"), b);
}

/* The score of `a` against `b` with its interval, whichever way round they are stored. nullptr if they have
   not met. */
static json_t *score_between(const json_t *pairings, const json_t *a, const json_t *b) {
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        json_t *pairing = json_array_get(pairings, i);
        if (!json_whole_at(pairing, "games"))
            continue;
        Estimate score = {json_figure_at(pairing, "score"), json_figure_at(pairing, "score_lo"),
                          json_figure_at(pairing, "score_hi")};
        if (is_between(pairing, b, a))
            score = (Estimate){1 - score.value, 1 - score.high, 1 - score.low};
        else if (!is_between(pairing, a, b))
            continue;
        json_t *cell = json_object();
        standing_describe_estimate(cell, "score", score);
        return cell;
    }
    return nullptr;
}

/* Only a clear result gets a colour, which deepens with the margin. */
static void write_cell(FILE *page, const json_t *cell) {
    static const char *const CLASSES[] = {"behind", "level", "ahead"};
    if (!cell) {
        fputs("<td>", page);
        return;
    }
    fprintf(page, "<td class=\"%s\" style=\"--margin: %.2f\">", CLASSES[1 + pairing_edge(cell)],
            fabs(2 * json_figure_at(cell, "score") - 1));
    html_element(page, "b", phrase_value(cell, "score", STYLE_PERCENT).text);
    html_element(page, "small", phrase_interval(cell, "score", STYLE_PERCENT).text);
}

static void write_rows(FILE *page, const json_t *pairings, const json_t *agents) {
    size_t count = json_array_size(agents);
    fputs("<tr><td>", page);
    for (size_t column = 0; column < count; column++)
        html_element(page, "th", json_string_value(json_array_get(agents, column)));
    for (size_t row = 0; row < count; row++) {
        fputs("<tr>", page);
        html_element(page, "th", json_string_value(json_array_get(agents, row)));
        for (size_t column = 0; column < count; column++) {
            json_t *cell =
                score_between(pairings, json_array_get(agents, row), json_array_get(agents, column));
            write_cell(page, cell);
            json_decref(cell);
        }
    }
}

void matrix_write(FILE *page, const json_t *pairings) {
    json_t *agents = pairings_agents(pairings);
    if (json_array_size(agents) > 2) {
        fprintf(page,
                "<h3>Win-rate matrix</h3>\n<p class=\"hint\">%s "
                "Blue is a clear lead, orange a clear deficit, and grey is not settled.</p>\n"
                "<div class=\"wide\"><table class=\"matrix\">\n",
                pairing_is_solo(json_array_get(pairings, 0))
                    ? "The share of seeds on which each row made more points than each column."
                    : "The score of each row against each column.");
        write_rows(page, pairings, agents);
        fputs("</table></div>\n", page);
    }
    json_decref(agents);
}
