/* Opens and closes a Database. */
#include <errno.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "db/claim.h"
#include "db/format.h"
#include "games/base/memory.h"
#include "games/base/text.h"

enum { BRIEF_MILLISECONDS = 250, USUAL_LOG_PAGES = 1000, LONG_LOG_PAGES = 4000 };

/* SQLite's own waiting backs off to 100 ms a try, and so lets busy writers starve another. */
static int wait_for_turn(void *context, int tries) {
    const Database *database = context;
    bool is_brief = database->is_restarting_log || (database->is_impatient && database->is_impatient());
    int patience = is_brief ? BRIEF_MILLISECONDS : 1000 * DATABASE_PATIENCE_SECONDS;
    return tries < patience / DATABASE_RETRY_MILLISECONDS && sqlite3_sleep(DATABASE_RETRY_MILLISECONDS);
}

/* The log starts over only if nobody else is using it just then, which among busy writers may be never. So a
   long one holds them up for a moment. If a reader outstays that, the next try waits for it to grow more. */
static int tend_log(void *context, sqlite3 *connection, const char *name, int pages) {
    Database *database = context;
    if (pages < database->restart_tried_at)
        database->restart_tried_at = 0;
    if (pages >= USUAL_LOG_PAGES)
        sqlite3_wal_checkpoint_v2(connection, name, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
    if (pages >= database->restart_tried_at + LONG_LOG_PAGES) {
        database->is_restarting_log = true;
        int status = sqlite3_wal_checkpoint_v2(connection, name, SQLITE_CHECKPOINT_RESTART, nullptr, nullptr);
        database->restart_tried_at = status == SQLITE_OK ? 0 : pages;
        database->is_restarting_log = false;
    }
    return SQLITE_OK;
}

/* SQLite gives a meaning of its own to ":memory:", and to '?', '#' and '%' in a URI. */
static char *uri_of(const char *path, const char *parameters) {
    char *uri = memory_printf("file:%s", *path == '/' ? "//" : "./");
    for (; *path; path++)
        text_append(&uri, strchr("?#%", *path) ? "%%%02X" : "%c", *path);
    text_append(&uri, "?%s", parameters);
    return uri;
}

static bool connect_to(Database *database, const char *path, const char *parameters, Problem *problem) {
    *database = (Database){.path = path, .claims = -1};
    if (!*path)
        return problem_input(problem, "the database needs a file name");
    char *uri = uri_of(path, parameters);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int status = sqlite3_open_v2(uri, &database->connection, flags, nullptr);
    free(uri);
    if (status != SQLITE_OK)
        return database_failed(database, problem);
    sqlite3_busy_handler(database->connection, wait_for_turn, database);
    sqlite3_wal_hook(database->connection, tend_log, database);
    return claim_init(database, problem);
}

/* Whether a write-ahead log holds rows that the file itself may lack. */
static bool has_log(const Database *database) {
    struct stat status;
    return stat(sqlite3_filename_wal(database_file(database)), &status) == 0 && status.st_size > 0;
}

/* Closing would fold the log into the file, which is a change to a file that has been refused. */
static bool accept_file(Database *database, const Format *format, int *version, Problem *problem) {
    if (format_read_version(database, format, version, problem))
        return true;
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(database), nullptr);
    return false;
}

/* WAL needs memory that all users of the file share, which machines that mount it from afar do not have. */
static bool is_on_network(const char *path) {
    enum { LUSTRE = 0x0BD00BD0, GPFS = 0x47504653, BEEGFS = 0x19830326 };
    static const uint32_t KINDS[] = {NFS_SUPER_MAGIC,
                                     SMB_SUPER_MAGIC,
                                     0xFF534D42 /* CIFS */,
                                     0xFE534D42 /* SMB2 */,
                                     CEPH_SUPER_MAGIC,
                                     AFS_SUPER_MAGIC,
                                     FUSE_SUPER_MAGIC,
                                     V9FS_MAGIC,
                                     LUSTRE,
                                     GPFS,
                                     BEEGFS};
    struct statfs system = {};
    statfs(path, &system);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if ((uint32_t)system.f_type == KINDS[i])
            return true;
    return false;
}

/* Changing the journal does not wait for other processes, so two that create the file at once must retry. */
static bool choose_journal(Database *database, Problem *problem) {
    const char *sql =
        is_on_network(database->path) ? "PRAGMA journal_mode = DELETE" : "PRAGMA journal_mode = WAL";
    for (int tries = 0; !database_execute(database, sql, problem); tries++)
        if (sqlite3_errcode(database->connection) != SQLITE_BUSY || !wait_for_turn(database, tries))
            return false;
    return database_execute(
        database,
        "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = FAST",
        problem);
}

/* Only a new file can be set to shrink when a run is deleted. Choosing the journal will sync this. */
static const char SET_UP[] = "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = FULL; PRAGMA synchronous = FULL";

bool database_open_to_write(Database *database, const char *path, Problem *problem) {
    Format format = format_current();
    int version = 0;
    return connect_to(database, path, "mode=rwc", problem) &&
           accept_file(database, &format, &version, problem) &&
           (version > 0 || database_execute(database, SET_UP, problem)) &&
           choose_journal(database, problem) &&
           (version == format.version || format_upgrade(database, &format, problem));
}

/* Even a reader makes an index of the log beside the file. Where it cannot, and there is no log, nobody is
   writing, and the file can be read as it is. */
static bool needs_plain_reading(const Database *database) {
    char *folder = memory_printf("%s", database_file(database));
    strrchr(folder, '/')[1] = '\0';
    bool is_read_only = access(folder, W_OK) != 0;
    free(folder);
    return is_read_only && access(sqlite3_filename_wal(database_file(database)), F_OK) != 0 &&
           access(sqlite3_filename_journal(database_file(database)), F_OK) != 0;
}

/* A read-only connection could not undo the half-made commit of a killed writer, nor remove the log's two
   files behind it. So the connection is one that could write, and is barred from doing so. */
static bool connect_to_read(Database *database, const char *path, Problem *problem) {
    if (!connect_to(database, path, "mode=rw", problem))
        return false;
    if (needs_plain_reading(database)) {
        database_close(database);
        return connect_to(database, path, "mode=ro&immutable=1", problem);
    }
    return database_execute(database, "PRAGMA query_only = ON", problem);
}

bool database_open_to_read(Database *database, const char *path, Problem *problem) {
    *database = (Database){};
    Format format = format_current();
    int version = 0;
    bool missing = *path && access(path, F_OK) != 0 && errno == ENOENT;
    if (!missing &&
        !(connect_to_read(database, path, problem) && accept_file(database, &format, &version, problem)))
        return false;
    if (version == 0)
        return problem_input(
            problem, "%s: there are no runs here yet; try 'kumite compare puzzle', or another --db", path);
    if (version == format.version)
        return true;
    int64_t claimed = 0;
    if (!claim_find_any(database, &claimed, problem))
        return false;
    if (version >= FORMAT_OLDEST_READABLE && (claimed || sqlite3_db_readonly(database->connection, "main")))
        return true;
    database_close(database);
    return database_open_to_write(database, path, problem) ||
           problem_at(problem, "cannot upgrade from format %d", version);
}

void database_close(Database *database) {
    if (!database->connection)
        return;
    sqlite3_close(database->connection);
    database->connection = nullptr;
    if (database->claims >= 0)
        close(database->claims);
}
