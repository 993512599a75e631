#include "harness/output/rows.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/buffer.h"
#include "harness/run/interrupt.h"

enum { FLUSH_SIZE = 1 << 16 };

const char *const rows_views[] = {"results",         "coefficients", "win_rates", "sweep_points",
                                  "tuning_progress", "agents",       "runs",      nullptr};

/* A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe comes first. */
static void add_csv_text(Buffer *out, const char *text) {
    bool is_formula = strspn(text + strspn(text, " "), "=+-@\t\r\n") > 0;
    if (!is_formula && !strpbrk(text, "\",;\t\r\n")) {
        buffer_add(out, text);
        return;
    }
    buffer_add(out, is_formula ? "\"'" : "\"");
    for (const char *quote = nullptr; (quote = strchr(text, '"')); text = quote + 1) {
        buffer_add_bytes(out, text, (size_t)(quote - text));
        buffer_add(out, "\"\"");
    }
    buffer_add(out, text);
    buffer_add(out, "\"");
}

static void add_value(Buffer *out, sqlite3_value *value, bool as_json) {
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER)
        buffer_add_whole(out, sqlite3_value_int64(value));
    else if (type == SQLITE_FLOAT && isfinite(sqlite3_value_double(value)))
        buffer_add_number(out, sqlite3_value_double(value));
    else if (type == SQLITE_TEXT)
        (as_json ? buffer_add_json_string : add_csv_text)(out, (const char *)sqlite3_value_text(value));
    else if (as_json)
        buffer_add(out, "null");
}

/* What goes before each value of a row. */
static Buffer *make_prefixes(sqlite3_stmt *statement, bool as_json) {
    int columns = sqlite3_column_count(statement);
    Buffer *prefixes = memory_zeroed((size_t)columns, sizeof *prefixes);
    for (int i = 0; i < columns; i++) {
        buffer_add(&prefixes[i], i ? "," : as_json ? "\n{" : "\n");
        if (as_json) {
            buffer_add_json_string(&prefixes[i], sqlite3_column_name(statement, i));
            buffer_add(&prefixes[i], ":");
        }
    }
    return prefixes;
}

static void add_heading(Buffer *out, const Rows *rows, sqlite3_stmt *statement) {
    if (rows->as_json) {
        buffer_add(out, "{\"run\":");
        buffer_add_whole(out, rows->run);
        buffer_add(out, ",\"view\":");
        buffer_add_json_string(out, rows->view);
        buffer_add(out, ",\"rows\":[");
        return;
    }
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        buffer_add(out, i ? "," : "");
        buffer_add(out, sqlite3_column_name(statement, i));
    }
}

static bool flush(Buffer *out, FILE *stream, Problem *problem) {
    size_t size = out->size;
    out->size = 0;
    return fwrite(out->text, 1, size, stream) == size ||
           problem_failed(problem, "cannot write the rows: %s", strerror(errno));
}

static bool write_all(const Rows *rows, sqlite3_stmt *statement, FILE *stream, Problem *problem) {
    int columns = sqlite3_column_count(statement), status = SQLITE_ROW;
    Buffer out = {}, *prefixes = make_prefixes(statement, rows->as_json);
    add_heading(&out, rows, statement);
    bool going = true;
    for (bool first = true; going && (status = sqlite3_step(statement)) == SQLITE_ROW; first = false) {
        if (rows->as_json && !first)
            buffer_add(&out, ",");
        for (int i = 0; i < columns; i++) {
            buffer_add_bytes(&out, prefixes[i].text, prefixes[i].size);
            add_value(&out, sqlite3_column_value(statement, i), rows->as_json);
        }
        if (rows->as_json)
            buffer_add(&out, "}");
        going = out.size < FLUSH_SIZE || (flush(&out, stream, problem) && interrupt_check(problem));
    }
    buffer_add(&out, rows->as_json ? "\n]}\n" : "\n");
    bool written = going && (status == SQLITE_DONE ? flush(&out, stream, problem)
                                                   : database_failed(rows->database, problem));
    for (int i = 0; i < columns; i++)
        free(prefixes[i].text);
    free(prefixes);
    free(out.text);
    return written;
}

bool rows_write(const Rows *rows, FILE *stream, Problem *problem) {
    /* That is the order in which they are stored, so nothing is sorted. */
    const char *order = strcmp(rows->view, "results") == 0 ? " ORDER BY match, seat" : "";
    char *sql = memory_printf("SELECT * FROM %s WHERE run = ?%s", rows->view, order);
    sqlite3_stmt *statement = database_prepare(rows->database, sql, VALUES(VALUE_WHOLE(rows->run)), problem);
    free(sql);
    bool written = statement && write_all(rows, statement, stream, problem);
    sqlite3_finalize(statement);
    return written;
}
