#include "db/deletion.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "games/base/names.h"

enum { KEYS_PER_TRANSACTION = 50000 };

/* Each table of a run, with the column that follows `run` in its key. Rows go before those they refer to. */
static const struct {
    const char *table, *key;
} TABLES[] = {
    {"seat_rows", "match"},       {"match_rows", "match"},  {"proposal_rows", "proposal"},
    {"checkpoint_rows", "games"}, {"input_rows", "match"},  {"axis_rows", "axis"},
    {"contest_rows", "contest"},  {"source_rows", "agent"}, {"agent_rows", "agent"},
};

static bool empty_table(Database *database, int64_t run, const char *table, const char *key,
                        Problem *problem) {
    char *sql =
        memory_printf("DELETE FROM %s WHERE run = ?1 AND %s > (SELECT max(%s) FROM %s WHERE run = ?1) - ?2",
                      table, key, key, table);
    bool deleted = false;
    while ((deleted = database_change(
                database, sql, VALUES(VALUE_WHOLE(run), VALUE_WHOLE(KEYS_PER_TRANSACTION)), problem)) &&
           sqlite3_changes(database->connection) > 0)
        if (sqlite3_changes(database->connection) >= KEYS_PER_TRANSACTION)
            sqlite3_sleep(2 * DATABASE_RETRY_MILLISECONDS);
    free(sql);
    return deleted;
}

bool deletion_remove_run(Database *database, int64_t run, Problem *problem) {
    bool deleted = database_change(database, "UPDATE run_rows SET status = 'deleting' WHERE run = ?",
                                   VALUES(VALUE_WHOLE(run)), problem);
    for (size_t i = 0; deleted && i < COUNT_OF(TABLES); i++)
        deleted = empty_table(database, run, TABLES[i].table, TABLES[i].key, problem);
    return deleted &&
           database_change(database, "DELETE FROM run_rows WHERE run = ?", VALUES(VALUE_WHOLE(run)), problem);
}
