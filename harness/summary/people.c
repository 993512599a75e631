#include "harness/summary/people.h"

#include <string.h>

#include "db/queries.h"
#include "harness/output/json.h"
#include "harness/summary/standing.h"

static void sum_up(json_t *record) {
    const json_t *outcomes = json_object_get(record, "outcomes");
    Tally tally = {};
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        tally_add(&tally, json_number_value(json_array_get(outcomes, i)), 1, 1);
    json_object_del(record, "outcomes");
    json_object_set_new(record, "games", json_integer(tally.games));
    standing_describe_estimate(record, "score", tally_score(&tally));
}

bool people_describe(json_t *summary, Database *database, Problem *problem) {
    int64_t run = json_whole_at(summary, "run");
    if (strcmp(json_text_at(summary, "command"), "play") != 0)
        return true;
    if (json_object_set_new(summary, "people",
                            json_from_text(query_people(database, run, problem), problem)) ||
        json_object_set_new(summary, "rankings",
                            json_from_text(query_rankings(database, run, problem), problem)))
        return false;
    const json_t *records = json_object_get(summary, "people");
    for (size_t i = 0; i < json_array_size(records); i++)
        sum_up(json_array_get(records, i));
    return true;
}
