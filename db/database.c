#include "db/database.h"

#include <errno.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "games/base/embedded.h"
#include "games/base/memory.h"
#include "games/base/names.h"

enum {
    APPLICATION_ID = 0x4B554D49, /* "KUMI" */
    BUSY_MILLISECONDS = 60000,
    RETRY_MILLISECONDS = 10,
};

bool database_failed(const Database *database, Problem *problem) {
    int code = sqlite3_errcode(database->connection), cause = sqlite3_system_errno(database->connection);
    bool has_cause = cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
    problem_failed(problem, "%s: %s", database->path,
                   has_cause ? strerror(cause) : sqlite3_errmsg(database->connection));
    if (code == SQLITE_NOTADB || code == SQLITE_CANTOPEN)
        problem->kind = PROBLEM_INPUT;
    return false;
}

bool database_execute(Database *database, const char *sql, Problem *problem) {
    return sqlite3_exec(database->connection, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_failed(database, problem);
}

/* A transaction that first reads, and then asks to write, fails at once if another process is writing. */
bool database_begin(Database *database, Problem *problem) {
    return database_execute(database, "BEGIN IMMEDIATE", problem);
}

bool database_end(Database *database, bool succeeded, Problem *problem) {
    if (succeeded && database_execute(database, "COMMIT", problem))
        return true;
    sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static void bind_values(sqlite3_stmt *statement, const Value *values) {
    for (int i = 1, count = values ? sqlite3_bind_parameter_count(statement) : 0; i <= count; i++, values++) {
        if (values->type == SQLITE_INTEGER)
            sqlite3_bind_int64(statement, i, values->whole);
        else if (values->type == SQLITE_FLOAT)
            sqlite3_bind_double(statement, i, values->real);
        else
            sqlite3_bind_text(statement, i, values->type == SQLITE_TEXT ? values->text : NULL, -1,
                              SQLITE_STATIC);
    }
}

sqlite3_stmt *database_prepare(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL) == SQLITE_OK)
        bind_values(statement, values);
    else
        database_failed(database, problem);
    return statement;
}

bool database_step(Database *database, sqlite3_stmt *statement, const Value *values, Problem *problem) {
    bind_values(statement, values);
    bool done = sqlite3_step(statement) == SQLITE_DONE || database_failed(database, problem);
    sqlite3_reset(statement);
    return done;
}

bool database_change(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = database_prepare(database, sql, NULL, problem);
    bool done = statement && database_step(database, statement, values, problem);
    sqlite3_finalize(statement);
    return done;
}

char *database_text(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = database_prepare(database, sql, values, problem);
    if (!statement)
        return NULL;
    int status = sqlite3_step(statement);
    const unsigned char *column = status == SQLITE_ROW ? sqlite3_column_text(statement, 0) : NULL;
    char *text = NULL;
    if (status == SQLITE_ROW || status == SQLITE_DONE)
        text = memory_printf("%s", column ? (const char *)column : "");
    else
        database_failed(database, problem);
    sqlite3_finalize(statement);
    return text;
}

/* The file's format version, or 0 if it is empty. */
static bool read_version(Database *database, int *version, Problem *problem) {
    sqlite3_stmt *statement =
        database_prepare(database,
                         "SELECT application_id, user_version, (SELECT count(*) FROM "
                         "sqlite_schema) FROM pragma_application_id, pragma_user_version",
                         NULL, problem);
    bool read = statement && (sqlite3_step(statement) == SQLITE_ROW || database_failed(database, problem));
    int application = sqlite3_column_int(statement, 0), tables = sqlite3_column_int(statement, 2);
    *version = sqlite3_column_int(statement, 1);
    sqlite3_finalize(statement);
    if (read && application != APPLICATION_ID && (application || tables || *version))
        return problem_input(problem, "%s: this is not a kumite database; choose another with --db",
                             database->path);
    if (read && *version > DATABASE_VERSION)
        return problem_input(problem,
                             "%s: a newer kumite wrote this database (format %d; this one reads up to %d)",
                             database->path, *version, DATABASE_VERSION);
    return read;
}

static bool connect_to(Database *database, const char *path, int flags, int *version, Problem *problem) {
    *database = (Database){.path = path};
    if (!*path)
        return problem_input(problem, "the database needs a file name");
    /* SQLite gives a meaning of its own to ":memory:" and "file:...", but not once they start with "./". */
    char *plain = memory_printf("%s%s", *path == '/' ? "" : "./", path);
    int status = sqlite3_open_v2(plain, &database->connection, flags | SQLITE_OPEN_NOMUTEX, NULL);
    free(plain);
    if (status != SQLITE_OK)
        return database_failed(database, problem);
    sqlite3_busy_timeout(database->connection, BUSY_MILLISECONDS);
    return read_version(database, version, problem);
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
    struct statfs system = {0};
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
    for (int waited = 0; !database_execute(database, sql, problem); waited += RETRY_MILLISECONDS) {
        if (sqlite3_errcode(database->connection) != SQLITE_BUSY || waited >= BUSY_MILLISECONDS)
            return false;
        sqlite3_sleep(RETRY_MILLISECONDS);
    }
    return database_execute(database, "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216",
                            problem);
}

static bool execute_file(Database *database, const char *name, Problem *problem) {
    int file = names_find(NAMES_OF(embedded_files, embedded_file_count), name);
    return database_execute(database, embedded_files[file].text, problem);
}

static bool create_tables(Database *database, Problem *problem) {
    if (!database_begin(database, problem))
        return false;
    /* Another process may have been quicker. */
    int version = 0;
    char *stamp = memory_printf("PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                                DATABASE_VERSION);
    bool created = read_version(database, &version, problem) &&
                   (version > 0 || (execute_file(database, "db/schema.sql", problem) &&
                                    execute_file(database, "db/views.sql", problem) &&
                                    database_execute(database, stamp, problem)));
    free(stamp);
    return database_end(database, created, problem);
}

bool database_open_to_write(Database *database, const char *path, Problem *problem) {
    int version = 0;
    return connect_to(database, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &version, problem) &&
           choose_journal(database, problem) && (version > 0 || create_tables(database, problem));
}

bool database_open_to_read(Database *database, const char *path, Problem *problem) {
    *database = (Database){0};
    struct stat status;
    int version = 0;
    bool missing = *path && stat(path, &status) != 0 && errno == ENOENT;
    if (!missing && !connect_to(database, path, SQLITE_OPEN_READONLY, &version, problem))
        return false;
    return version > 0 ||
           problem_input(
               problem, "%s: there are no runs here yet; try 'kumite compare puzzle', or another --db", path);
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    database->connection = NULL;
}
