#include <assert.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/names.h"
#include "harness/cli/command.h"
#include "harness/cluster/cluster.h"

#define VERSION "0.2.0"

static const Command *const COMMANDS[] = {
    &compare_command, &tune_command,   &sweep_command, &calibrate_command, &plot_command,  &report_command,
    &explain_command, &replay_command, &play_command,  &runs_command,      &show_command,  &resume_command,
    &delete_command,  &export_command, &list_command,  &new_command,       &check_command, &bench_command};

static void print_commands(FILE *stream) {
    fputs("usage: kumite COMMAND [ARGUMENT...]\n\nCompares, tunes and explains rule-and-weight game "
          "agents.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(stream, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\n'kumite COMMAND --help' says more.\nexample: kumite compare puzzle\n", stream);
}

const Command *command_find(const char *name, Problem *problem) {
    const char *names[COUNT_OF(COMMANDS) + 1] = {};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        names[i] = COMMANDS[i]->name;
    int found = names_require(names_of_list(names), "command", name, problem);
    return found < 0 ? nullptr : COMMANDS[found];
}

static bool run_command(int argc, const char **argv, Problem *problem) {
    /* The words are stored, and printed as JSON. */
    for (int i = 0; i < argc; i++)
        if (mbstowcs(nullptr, argv[i], 0) == (size_t)-1)
            return problem_input(problem, "word %d of the command is not UTF-8 text", i + 1);
    if (argv[0][0] == '-')
        return problem_input(
            problem, "'%s': the command comes first, and its options after it; see 'kumite --help'", argv[0]);
    const Command *command = command_find(argv[0], problem);
    if (!command)
        return false;
    Arguments arguments;
    bool done = arguments_parse(&arguments, command, argc, argv, problem) &&
                (arguments_text(&arguments, "help") || command->run(&arguments, problem));
    arguments_destroy(&arguments);
    return done;
}

static bool run(int argc, const char **argv, Problem *problem) {
    bool asks_for_help =
        strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 || strcmp(argv[0], "help") == 0;
    if (asks_for_help && argc > 1)
        return run_command(2, (const char *[]){argv[1], "--help", nullptr}, problem);
    if (asks_for_help)
        print_commands(stdout);
    else if (strcmp(argv[0], "--version") == 0)
        puts("kumite " VERSION);
    else
        return run_command(argc, argv, problem);
    return true;
}

int main(int argc, const char **argv) {
    /* Text is UTF-8 and numbers have a point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A file size limit then fails the write, which can be reported. */
    signal(SIGXFSZ, SIG_IGN);
    if (argc < 2) {
        print_commands(stderr);
        return PROBLEM_INPUT;
    }
    Problem problem = {};
    bool has_served = false, done = cluster_join(&has_served, &problem);
    if (has_served)
        return 0;
    done = done && run(argc - 1, argv + 1, &problem);
    if ((fflush(stdout) != 0 || ferror(stdout)) && done)
        done = problem_failed(&problem, "cannot write the output: %s", strerror(errno));
    assert(done || problem.kind);
    if (!done)
        fprintf(stderr, "kumite: %s\n", problem.message);
    cluster_leave();
    return done ? 0 : (int)problem.kind;
}
