#include "db/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "db/claim.h"
#include "games/base/embedded.h"
#include "games/base/memory.h"

enum { APPLICATION_ID = 0x4B554D49 /* "KUMI" */ };

Format format_current() {
    Format format = {
        .version = 1, .steps = {embedded_text("db/schema.sql")}, .views = embedded_text("db/views.sql")};
    for (; format.version < FORMAT_MAX_VERSION; format.version++) {
        char path[64];
        snprintf(path, sizeof path, "db/migrations/%d.sql", format.version + 1);
        if (!(format.steps[format.version] = embedded_text(path)))
            break;
    }
    return format;
}

/* SQLite takes a file of one byte for an empty one. */
static bool has_one_byte(const Database *database) {
    struct stat status;
    return stat(database_file(database), &status) == 0 && status.st_size == 1;
}

bool format_read_version(Database *database, const Format *format, int *version, Problem *problem) {
    sqlite3_stmt *statement =
        database_prepare(database,
                         "SELECT application_id, user_version, (SELECT count(*) FROM "
                         "sqlite_schema) FROM pragma_application_id, pragma_user_version",
                         nullptr, problem);
    bool read = statement && (sqlite3_step(statement) == SQLITE_ROW || database_failed(database, problem));
    int application = sqlite3_column_int(statement, 0), tables = sqlite3_column_int(statement, 2);
    *version = sqlite3_column_int(statement, 1);
    sqlite3_finalize(statement);
    bool is_empty = !application && !tables && !*version && !has_one_byte(database);
    if (read && !is_empty && (application != APPLICATION_ID || *version < 1))
        return problem_input(problem, "%s: this is not a kumite database; choose another with --db",
                             database->path);
    if (read && *version > format->version)
        return problem_input(problem,
                             "%s: a newer kumite wrote this database (format %d; this one reads up to %d)",
                             database->path, *version, format->version);
    return read;
}

static bool take_steps(Database *database, const Format *format, int version, Problem *problem) {
    for (; version < format->version; version++)
        if (!database_execute(database, format->steps[version], problem))
            return false;
    char *stamp =
        memory_printf("PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, version);
    bool taken =
        database_execute(database, format->views, problem) && database_execute(database, stamp, problem);
    free(stamp);
    return taken;
}

/* An older kumite would go on writing in its own format, and leave out whatever the new one adds. */
static bool check_unclaimed(Database *database, Problem *problem) {
    int64_t run = 0;
    return claim_find_any(database, &run, problem) &&
           (!run || problem_input(
                        problem,
                        "%s: an older kumite is at work on run %" PRId64
                        ", so the file cannot be upgraded yet; wait for it, stop it, or choose another --db",
                        database->path, run));
}

bool format_upgrade(Database *database, const Format *format, Problem *problem) {
    if (!database_begin(database, problem))
        return false;
    /* Another process may have been quicker. */
    int version = 0;
    bool upgraded = format_read_version(database, format, &version, problem) &&
                    (version == 0 || version == format->version || check_unclaimed(database, problem)) &&
                    take_steps(database, format, version, problem);
    return database_end(database, upgraded, problem);
}
