#include "db/database.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

bool database_failed(const Database *database, Problem *problem) {
    int code = sqlite3_errcode(database->connection), cause = sqlite3_system_errno(database->connection);
    /* A failed commit does not pass its cause on, but the file that it failed on keeps it. */
    sqlite3_file *journal = nullptr;
    if (code == SQLITE_IOERR && !cause &&
        sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_JOURNAL_POINTER, (void *)&journal) ==
            SQLITE_OK &&
        journal && journal->pMethods)
        journal->pMethods->xFileControl(journal, SQLITE_FCNTL_LAST_ERRNO, &cause);
    const char *reason = cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) ? strerror(cause)
                         : code == SQLITE_FULL                                      ? "the disk is full"
                         : code == SQLITE_BUSY     ? "another program has kept it locked for too long"
                         : code == SQLITE_READONLY ? "it, or its folder, is read-only"
                                                   : sqlite3_errmsg(database->connection);
    problem_failed(problem, "%s: %s", database->path, reason);
    if (code == SQLITE_NOTADB || code == SQLITE_CANTOPEN || code == SQLITE_READONLY)
        problem->kind = PROBLEM_INPUT;
    return false;
}

bool database_execute(Database *database, const char *sql, Problem *problem) {
    return sqlite3_exec(database->connection, sql, nullptr, nullptr, nullptr) == SQLITE_OK ||
           database_failed(database, problem);
}

/* A transaction that first reads, and then asks to write, fails at once if another process is writing. */
bool database_begin(Database *database, Problem *problem) {
    return database_execute(database, "BEGIN IMMEDIATE", problem);
}

bool database_end(Database *database, bool succeeded, Problem *problem) {
    if (succeeded && database_execute(database, "COMMIT", problem))
        return true;
    sqlite3_exec(database->connection, "ROLLBACK", nullptr, nullptr, nullptr);
    return false;
}

static void bind_values(sqlite3_stmt *statement, const Value *values) {
    for (int i = 1, count = values ? sqlite3_bind_parameter_count(statement) : 0; i <= count; i++, values++) {
        if (values->type == SQLITE_INTEGER)
            sqlite3_bind_int64(statement, i, values->whole);
        else if (values->type == SQLITE_FLOAT)
            sqlite3_bind_double(statement, i, values->real);
        else
            sqlite3_bind_text(statement, i, values->type == SQLITE_TEXT ? values->text : nullptr, -1,
                              SQLITE_STATIC);
    }
}

sqlite3_stmt *database_prepare(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(database->connection, sql, -1, &statement, nullptr) == SQLITE_OK)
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

bool database_finish(Database *database, sqlite3_stmt *statement, int status, Problem *problem) {
    bool done = status == SQLITE_DONE || database_failed(database, problem);
    sqlite3_finalize(statement);
    return done;
}

bool database_change(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = database_prepare(database, sql, nullptr, problem);
    bool done = statement && database_step(database, statement, values, problem);
    sqlite3_finalize(statement);
    return done;
}

char *database_text(Database *database, const char *sql, const Value *values, Problem *problem) {
    sqlite3_stmt *statement = database_prepare(database, sql, values, problem);
    if (!statement)
        return nullptr;
    int status = sqlite3_step(statement);
    const unsigned char *column = status == SQLITE_ROW ? sqlite3_column_text(statement, 0) : nullptr;
    char *text = nullptr;
    if (status == SQLITE_ROW || status == SQLITE_DONE)
        text = memory_printf("%s", column ? (const char *)column : "");
    else
        database_failed(database, problem);
    sqlite3_finalize(statement);
    return text;
}

bool database_whole(Database *database, const char *sql, const Value *values, int64_t *whole,
                    Problem *problem) {
    char *text = database_text(database, sql, values, problem);
    if (!text)
        return false;
    *whole = strtoll(text, nullptr, 10);
    free(text);
    return true;
}

const char *database_file(const Database *database) {
    return sqlite3_db_filename(database->connection, "main");
}
