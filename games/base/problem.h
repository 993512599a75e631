/* Errors as values. A function that can fail returns false (or NULL) and describes the cause here. */
#ifndef KUMITE_PROBLEM_H
#define KUMITE_PROBLEM_H

#include <stdbool.h>

#include "games/base/compiler.h"

/* The values are the program's exit statuses. */
typedef enum { PROBLEM_FAILED = 1, PROBLEM_INPUT = 2, PROBLEM_INTERRUPTED = 130 } ProblemKind;

typedef struct {
    ProblemKind kind;
    char message[2048]; /* for the user: lower case, with no full stop or newline at the end */
} Problem;

/* Each of these returns false, so that a caller can `return problem_input(...)`. */

/* The user's command or file is wrong. */
PRINTF_LIKE(2) bool problem_input(Problem *problem, const char *format, ...);

/* The input was right, and the work failed. */
PRINTF_LIKE(2) bool problem_failed(Problem *problem, const char *format, ...);

/* Puts a place and ": " before the message: problem_at(problem, "%s:%d", file, line). */
PRINTF_LIKE(2) bool problem_at(Problem *problem, const char *format, ...);

/* Adds to the end of the message, as far as there is room. */
PRINTF_LIKE(2) bool problem_add(Problem *problem, const char *format, ...);

#endif
