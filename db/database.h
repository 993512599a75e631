/* Opens the SQLite file, and runs statements on it. A Database is for one thread at a time. */
#ifndef KUMITE_DATABASE_H
#define KUMITE_DATABASE_H

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

#include "games/base/problem.h"

/* A reader that stayed would keep writers from emptying the write-ahead log. */
enum { DATABASE_MATCHES_PER_READING = 1 << 15 };

enum { DATABASE_PATIENCE_SECONDS = 60, DATABASE_RETRY_MILLISECONDS = 5 };

/* It must not be moved once it is open. A process has one at a time on a file, since closing its `claims`
   would lift the locks that SQLite holds for another. */
typedef struct {
    sqlite3 *connection;
    const char *path;
    int claims;             /* a descriptor of the file: see claim.h */
    bool (*is_impatient)(); /* optional: if true, it waits only briefly for another writer */

    bool is_restarting_log;
    int restart_tried_at; /* the pages in the log when that last failed */
} Database;

/* Creates the file if there is none, and upgrades an older format. A file of another program, or of a newer
   kumite, is refused untouched. Close the database even if this fails. */
bool database_open_to_write(Database *database, const char *path, Problem *problem);

/* The same, but it creates nothing, and writes only to upgrade. */
bool database_open_to_read(Database *database, const char *path, Problem *problem);

/* The file's absolute path. */
const char *database_file(const Database *database);

void database_close(Database *database); /* takes one that is all zeros */

/* Describes the connection's last error, and returns false. */
bool database_failed(const Database *database, Problem *problem);

/* Runs statements that take no values. */
bool database_execute(Database *database, const char *sql, Problem *problem);

/* Starts a transaction that writes. */
bool database_begin(Database *database, Problem *problem);

/* Commits if `succeeded`, and rolls back if not. Returns whether the work stands. */
bool database_end(Database *database, bool succeeded, Problem *problem);

/* A value for a `?` in a statement. Text is not copied. */
typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT or SQLITE_NULL */
    union {
        int64_t whole;
        double real;
        const char *text;
    };
} Value;

#define VALUE_WHOLE(value) ((Value){SQLITE_INTEGER, .whole = (int64_t)(value)})
#define VALUE_REAL(value) ((Value){SQLITE_FLOAT, .real = (value)})
#define VALUE_TEXT(value) ((Value){SQLITE_TEXT, .text = (value)})
#define VALUE_NULL ((Value){.type = SQLITE_NULL})

/* The values for a statement, in order: VALUES(VALUE_WHOLE(run), VALUE_TEXT(name)). */
#define VALUES(...) ((const Value[]){__VA_ARGS__})

/* Prepares a statement and binds `values`, if given. The caller finalizes it. */
sqlite3_stmt *database_prepare(Database *database, const char *sql, const Value *values, Problem *problem);

/* Runs a prepared statement that returns no rows, and leaves it ready to run again. */
bool database_step(Database *database, sqlite3_stmt *statement, const Value *values, Problem *problem);

/* Finalizes a statement whose last step gave `status`. Returns whether it had come to its end. */
bool database_finish(Database *database, sqlite3_stmt *statement, int status, Problem *problem);

/* Runs one statement that returns no rows. */
bool database_change(Database *database, const char *sql, const Value *values, Problem *problem);

/* The first value of a query, as text for the caller to free: "" if there is none, nullptr on failure. */
char *database_text(Database *database, const char *sql, const Value *values, Problem *problem);

/* The same as a whole number: 0 if there is none. */
bool database_whole(Database *database, const char *sql, const Value *values, int64_t *whole,
                    Problem *problem);

/* A column of a statement's current row, until its next step. */
static inline const char *database_text_at(sqlite3_stmt *rows, int column) {
    return (const char *)sqlite3_column_text(rows, column);
}

#endif
