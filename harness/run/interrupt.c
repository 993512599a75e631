#include "harness/run/interrupt.h"

#include <signal.h>
#include <stddef.h>

atomic_bool interrupt_raised;

static void raise_flag(int signal_number) {
    (void)signal_number;
    interrupt_raised = true;
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = raise_flag, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
