#include "harness/cli/lookup.h"

#include "db/queries.h"
#include "games/base/number.h"
#include "harness/summary/summary.h"

bool lookup_number(const Arguments *arguments, size_t word, int64_t *run, Problem *problem) {
    *run = 0;
    return word >= arguments->word_count ||
           number_parse_whole(arguments->words[word], 1, INT32_MAX, run, problem) ||
           problem_at(problem, "RUN");
}

bool lookup_run(const Arguments *arguments, Database *database, int64_t *run, Problem *problem) {
    *database = (Database){};
    return lookup_number(arguments, 0, run, problem) &&
           database_open_to_read(database, arguments_database(arguments), problem) &&
           query_find_run(database, run, problem);
}

/* Reading comes first, so that a wrong --db creates no file. */
bool lookup_run_to_write(const Arguments *arguments, Database *database, int64_t *run, Problem *problem) {
    if (!lookup_run(arguments, database, run, problem))
        return false;
    database_close(database);
    return database_open_to_write(database, arguments_database(arguments), problem);
}

json_t *lookup_summary(const Arguments *arguments, Problem *problem) {
    Database database;
    int64_t run = 0;
    json_t *summary =
        lookup_run(arguments, &database, &run, problem) ? summary_load(&database, run, problem) : nullptr;
    database_close(&database);
    return summary;
}
