#include "harness/print/people.h"

#include <inttypes.h>

#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/phrase.h"

static void print_records(const json_t *records) {
    Table table = {};
    table_columns(&table, "person", "against", ">games", ">won-drew-lost", ">score", "95% interval",
                  "options", nullptr);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        table_cell(&table, "%s", json_text_at(record, "person"));
        table_cell(&table, "%s", json_text_at(record, "against"));
        table_cell(&table, "%" PRId64, json_whole_at(record, "games"));
        phrase_add_record(&table, record);
        table_cell(&table, "%s", json_text_at(record, "variant"));
    }
    table_print(&table);
}

static void print_rankings(const json_t *rankings) {
    Table table = {};
    table_columns(&table, "difficulty", ">place", "person", ">points", "match", "options", nullptr);
    for (size_t i = 0; i < json_array_size(rankings); i++) {
        const json_t *entry = json_array_get(rankings, i);
        table_cell(&table, "%s", json_text_at(entry, "difficulty"));
        table_cell(&table, "%" PRId64, json_whole_at(entry, "place"));
        table_cell(&table, "%s", json_text_at(entry, "person"));
        table_cell(&table, "%.15g", json_figure_at(entry, "score"));
        table_cell(&table, "%s", json_text_at(entry, "match"));
        table_cell(&table, "%s", json_text_at(entry, "variant"));
    }
    table_print(&table);
}

void print_people(const json_t *summary) {
    const json_t *records = json_object_get(summary, "people"),
                 *rankings = json_object_get(summary, "rankings");
    if (records)
        table_say("How people have done at %s, over all runs:", json_text_at(summary, "game"));
    if (json_array_size(records))
        print_records(records);
    if (json_array_size(rankings))
        print_rankings(rankings);
}
