#include "harness/print/calibration.h"

#include <inttypes.h>

#include "harness/output/json.h"
#include "harness/print/phrase.h"

void print_calibration(const json_t *summary) {
    const json_t *levels = json_object_get(summary, "levels"), *range = json_object_get(summary, "range");
    if (!json_array_size(levels)) {
        table_say("No level is confirmed yet.");
        return;
    }
    const char *reference = json_text_at(json_array_get(levels, 0), "b");
    Table table = {.title = "Levels"};
    table_column(&table, ">target");
    table_column(&table, ">%s", json_text_at(summary, "by"));
    table_column(&table, ">score v %s", reference);
    table_columns(&table, "95% interval", ">games on unused seeds", "file", nullptr);
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        table_cell(&table, "%g%%", 100 * json_figure_at(level, "target"));
        table_cell(&table, "%g", json_figure_at(level, "value"));
        phrase_add_cells(&table, level, "score", STYLE_PERCENT);
        table_cell(&table, "%" PRId64, json_whole_at(level, "games"));
        table_cell(&table, "%s",
                   json_is_true(json_object_get(level, "reached")) ? json_text_at(level, "file")
                                                                   : "(not reached)");
    }
    table_print(&table);
    if (range)
        table_say("The scores that can be reached against %s run from %s to %s.", reference,
                  phrase_estimate(range, "weakest", STYLE_PERCENT).text,
                  phrase_estimate(range, "strongest", STYLE_PERCENT).text);
}
