#include "harness/check/suite.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "games/base/text.h"
#include "harness/check/external_checks.h"

/* A check runs in a process of its own, so that a plugin that crashes fails it, and no more. */
static bool run_apart(const ConformanceCheck *check, const Subject *subject, Problem *problem) {
    Problem *shared =
        mmap(nullptr, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return problem_failed(problem, "cannot start the check: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        problem_failed(shared, "a hook ended the program");
        Problem said = {};
        check->run(subject, &said);
        *shared = said;
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        problem_failed(shared, "cannot run the check: %s", strerror(errno));
    else if (WIFSIGNALED(status))
        problem_failed(shared, "a hook crashed (%s)", strsignal(WTERMSIG(status)));
    *problem = *shared;
    munmap(shared, sizeof *shared);
    return !problem->kind;
}

static void add_row(json_t *rows, const ConformanceCheck *check, bool passed, Problem *said) {
    text_mend(said->message);
    json_t *row = json_pack("{sssbss?}", "name", check->name, "passed", passed, "fault",
                            passed ? nullptr : said->message);
    if (passed && *said->message)
        json_object_set_new(row, "remark", json_string(said->message));
    json_array_append_new(rows, row);
}

json_t *suite_run(const Subject *subject) {
    bool is_external = subject->arena->external;
    json_t *rows = json_array();
    for (size_t i = 0; i < (is_external ? external_check_count : conformance_check_count); i++) {
        const ConformanceCheck *check = is_external ? &external_checks[i] : &conformance_checks[i];
        Problem said = {};
        bool passed = is_external ? check->run(subject, &said) : run_apart(check, subject, &said);
        add_row(rows, check, passed, &said);
        /* A game that breaks the protocol would fail every other check in the same way. */
        if (is_external && i == 0 && !passed)
            break;
    }
    return rows;
}
