#include "harness/run/interrupt.h"

#include <signal.h>
#include <stddef.h>

#include "harness/run/clock.h"

/* timeout(1) and others send one signal twice: to the process, and to its group. */
static constexpr double ECHO_SECONDS = 0.5;

atomic_bool interrupt_raised;

static void raise_flag(int signal_number) {
    static _Atomic double first_at;
    double now = clock_seconds(), never = 0;
    atomic_compare_exchange_strong(&first_at, &never, now);
    interrupt_raised = true;
    if (now - first_at > ECHO_SECONDS) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void interrupt_catch() {
    struct sigaction action = {.sa_handler = raise_flag, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}
