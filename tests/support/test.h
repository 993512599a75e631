/* cmocka, with the headers that it needs before it, and two more assertions. */
#ifndef KUMITE_TEST_H
#define KUMITE_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "games/base/problem.h"

/* Fails with the problem's message unless the call succeeds. */
#define assert_no_problem(call, problem)        \
    do {                                        \
        if (!(call)) {                          \
            fail_msg("%s", (problem)->message); \
            __builtin_trap();                   \
        }                                       \
    } while (0)

/* Fails, showing both, unless `text` contains `part`. */
static inline void assert_has(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%.2000s\"", part, text);
}

#endif
