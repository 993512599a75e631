/* Runs the program that $KUMITE names, as a user would, for end-to-end tests. Use them in a SCRATCH_TEST. */
#ifndef KUMITE_TESTS_COMMAND_H
#define KUMITE_TESTS_COMMAND_H

#include <jansson.h>
#include <sys/types.h>

#include "games/base/compiler.h"

typedef struct {
    int status;
    const char *out, *error; /* good until the next command */
} Finished;

/* Runs a line of shell, in which `kumite` is the program under test. */
PRINTF_LIKE(1) Finished command_run(const char *format, ...);

/* The same, and fails unless it exits with 0. Returns its output. */
PRINTF_LIKE(1) const char *command_output(const char *format, ...);

/* The same, for a command that prints JSON. The result is good until the next call. */
PRINTF_LIKE(1) const json_t *command_json(const char *format, ...);

/* Fails unless the line exits with `status`, and its error output contains `message`. */
void command_fails(const char *line, int status, const char *message);

/* Skips the test, and says why, unless the program is installed. */
void command_require(const char *program);

/* Starts `kumite ARGUMENTS` with its output in the file "background", and returns at once. */
pid_t command_start(const char *arguments);

/* Returns the exit status, or 128 + the signal that ended it. */
int command_wait(pid_t process);

/* The rows of a query, as "a|b\n" each. Good until the next call. */
const char *database_rows(const char *path, const char *sql);

/* Waits until a query, on a database that another process is writing, gives a row. */
void database_await(const char *path, const char *sql);

#endif
