#include "tests/support/command.h"

#include <spawn.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "tests/support/test.h"

enum { PATIENCE_MILLISECONDS = 120000, POLL_MILLISECONDS = 10 };

static char *last_out, *last_error, *last_rows;
static json_t *last_json;

static pid_t start_shell(char *script) {
    pid_t process = 0;
    assert_non_null(getenv("KUMITE"));
    assert_int_equal(
        posix_spawn(&process, "/bin/sh", nullptr, nullptr, (char *[]){"sh", "-c", script, nullptr}, environ),
        0);
    free(script);
    return process;
}

int command_wait(pid_t process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

pid_t command_start(const char *arguments) {
    return start_shell(memory_printf("exec \"$KUMITE\" %s > background 2>&1 < /dev/null", arguments));
}

static const char *take_file(const char *path, char **text) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t room = 0;
    free(*text);
    *text = nullptr;
    if (getdelim(text, &room, '\0', file) < 0) {
        free(*text);
        *text = memory_printf("%s", "");
    }
    fclose(file);
    unlink(path);
    return *text;
}

static Finished run_line(const char *format, va_list arguments) {
    char *line = memory_vprintf(format, arguments);
    pid_t shell = start_shell(
        memory_printf("kumite() { \"$KUMITE\" \"$@\"; }\n{ %s\n} > .out 2> .error < /dev/null", line));
    free(line);
    int status = command_wait(shell);
    return (Finished){status, take_file(".out", &last_out), take_file(".error", &last_error)};
}

Finished command_run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finished finished = run_line(format, arguments);
    va_end(arguments);
    return finished;
}

static const char *output_of(Finished finished, const char *format) {
    if (finished.status != 0)
        fail_msg("'%s' exited with %d: %s", format, finished.status, finished.error);
    return finished.out;
}

const char *command_output(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finished finished = run_line(format, arguments);
    va_end(arguments);
    return output_of(finished, format);
}

const json_t *command_json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finished finished = run_line(format, arguments);
    va_end(arguments);
    json_decref(last_json);
    last_json = json_loads(output_of(finished, format), 0, nullptr);
    assert_true(json_is_object(last_json));
    return last_json;
}

void command_fails(const char *line, int status, const char *message) {
    Finished finished = command_run("%s", line);
    if (finished.status != status)
        fail_msg("'%s' exited with %d, not %d: %s", line, finished.status, status, finished.error);
    assert_has(finished.error, message);
}

void command_require(const char *program) {
    if (command_run("command -v %s", program).status == 0)
        return;
    print_message("%s is not installed, so this test is skipped\n", program);
    skip();
}

static int add_row(void *context, int count, char **values, char **) {
    for (int i = 0; i < count; i++)
        fprintf(context, "%s%c", values[i] ? values[i] : "", i + 1 < count ? '|' : '\n');
    return 0;
}

/* Leaves the rows, or the error, in last_rows. */
static bool query(const char *path, const char *sql) {
    free(last_rows);
    size_t size = 0;
    FILE *rows = open_memstream(&last_rows, &size);
    sqlite3 *database = nullptr;
    bool done = sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, nullptr) == SQLITE_OK &&
                sqlite3_busy_timeout(database, PATIENCE_MILLISECONDS) == SQLITE_OK &&
                sqlite3_exec(database, sql, add_row, rows, nullptr) == SQLITE_OK;
    if (!done)
        fputs(sqlite3_errmsg(database), rows);
    fclose(rows);
    sqlite3_close(database);
    return done;
}

const char *database_rows(const char *path, const char *sql) {
    if (!query(path, sql))
        fail_msg("%s: %s", sql, last_rows);
    return last_rows;
}

void database_await(const char *path, const char *sql) {
    for (int waited = 0; !query(path, sql) || !*last_rows; waited += POLL_MILLISECONDS) {
        if (waited > PATIENCE_MILLISECONDS)
            fail_msg("no row ever came from %s: %s", sql, last_rows);
        sqlite3_sleep(POLL_MILLISECONDS);
    }
}
