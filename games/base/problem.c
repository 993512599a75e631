#include "games/base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void describe(Problem *problem, ProblemKind kind, const char *format, va_list arguments) {
    problem->kind = kind;
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
}

bool problem_input(Problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(problem, PROBLEM_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_failed(Problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(problem, PROBLEM_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_at(Problem *problem, const char *format, ...) {
    Problem cause = *problem;
    va_list arguments;
    va_start(arguments, format);
    describe(problem, cause.kind, format, arguments);
    va_end(arguments);
    size_t used = strlen(problem->message);
    int room = (int)(sizeof problem->message - used);
    snprintf(problem->message + used, (size_t)room, ": %.*s", room, cause.message);
    return false;
}

bool problem_add(Problem *problem, const char *format, ...) {
    size_t used = strlen(problem->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->message + used, sizeof problem->message - used, format, arguments);
    va_end(arguments);
    return false;
}
