/* Ctrl-C and SIGTERM, as a flag that long loops look at. */
#ifndef KUMITE_INTERRUPT_H
#define KUMITE_INTERRUPT_H

#include <stdatomic.h>

#include "games/base/problem.h"

extern atomic_bool interrupt_raised;

/* From here on the signals raise the flag. Another, a moment later, ends the program at once. */
void interrupt_catch();

static inline bool interrupt_is_raised() {
    return atomic_load_explicit(&interrupt_raised, memory_order_relaxed);
}

/* False once the flag is raised. */
static inline bool interrupt_check(Problem *problem) {
    if (!interrupt_is_raised())
        return true;
    problem_failed(problem, "interrupted");
    problem->kind = PROBLEM_INTERRUPTED;
    return false;
}

#endif
