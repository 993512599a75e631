#include "harness/print/endings.h"

#include <inttypes.h>
#include <math.h>

#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/phrase.h"

void print_endings(const json_t *summary) {
    const json_t *endings = json_object_get(summary, "endings");
    int64_t total = 0;
    bool informative = false;
    for (size_t i = 0; i < json_array_size(endings); i++) {
        const json_t *entry = json_array_get(endings, i);
        total += json_whole_at(entry, "games");
        informative |= *json_text_at(entry, "ending") || isfinite(json_figure_at(entry, "mean_ticks"));
    }
    if (!informative)
        return;
    Table table = {.title = total < json_whole_at(summary, "matches") ? "How games ended, outside the search"
                                                                      : "How games ended"};
    table_columns(&table, "ending", ">games", ">share", ">mean length in ticks", nullptr);
    for (size_t i = 0; i < json_array_size(endings); i++) {
        const json_t *entry = json_array_get(endings, i);
        const char *name = json_string_value(json_object_get(entry, "ending"));
        int64_t games = json_whole_at(entry, "games");
        table_cell(&table, "%s", !name ? "(others)" : *name ? name : "(not given)");
        table_cell(&table, "%" PRId64, games);
        table_cell(&table, "%s", phrase_number((double)games / (double)total, STYLE_PERCENT).text);
        table_cell(&table, "%s", phrase_value(entry, "mean_ticks", STYLE_POINTS).text);
    }
    table_print(&table);
}
