#include "db/deletion.h"

#include <stdlib.h>
#include <string.h>

enum { KEYS_PER_TRANSACTION = 50000 };

/* A statement for each table but run_rows, last table first, that deletes the highest keys of a run. */
static const char DELETES[] =
    "SELECT group_concat(printf('DELETE FROM \"%w\" WHERE run = ?1 AND \"%w\" > "
    "    (SELECT max(\"%w\") FROM \"%w\" WHERE run = ?1) - ?2', name, key, key, name), char(10)) "
    "FROM (SELECT t.name, c.name AS key FROM sqlite_schema t, pragma_table_info(t.name) c "
    "      WHERE t.type = 'table' AND t.name GLOB '*_rows' AND c.pk = 2 ORDER BY t.rowid DESC)";

static bool empty_table(Database *database, int64_t run, const char *sql, Problem *problem) {
    while (database_change(database, sql, VALUES(VALUE_WHOLE(run), VALUE_WHOLE(KEYS_PER_TRANSACTION)),
                           problem)) {
        int count = sqlite3_changes(database->connection);
        if (count == 0)
            return true;
        /* Long enough for a writer that is waiting to take its turn. */
        if (count >= KEYS_PER_TRANSACTION)
            sqlite3_sleep(2 * DATABASE_RETRY_MILLISECONDS);
    }
    return false;
}

bool deletion_remove_run(Database *database, int64_t run, Problem *problem) {
    char *deletes = database_text(database, DELETES, nullptr, problem);
    bool deleted =
        deletes && database_change(database, "UPDATE run_rows SET status = 'deleting' WHERE run = ?",
                                   VALUES(VALUE_WHOLE(run)), problem);
    for (char *rest = deletes; deleted && rest;)
        deleted = empty_table(database, run, strsep(&rest, "\n"), problem);
    free(deletes);
    return deleted &&
           database_change(database, "DELETE FROM run_rows WHERE run = ?", VALUES(VALUE_WHOLE(run)), problem);
}
