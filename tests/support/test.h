/* cmocka, with the headers that it needs before it. */
#ifndef KUMITE_TEST_H
#define KUMITE_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
