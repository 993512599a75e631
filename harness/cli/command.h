/* A subcommand, and the words that the user gave it. */
#ifndef KUMITE_COMMAND_H
#define KUMITE_COMMAND_H

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>

#include "games/base/problem.h"

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what to call its value in the help; nullptr if it takes none */
    const char *help;
    char letter;
    bool repeats;
} Flag;

/* Flags that several commands take. Every command also takes --json and --help. */
#define FLAG_DB {"db", "FILE", .help = "the database (default: kumite.db)"}
#define FLAG_SET {"set", "OPTION=VALUE", "change a game option; 'kumite list GAME' has them", .repeats = true}
#define FLAG_TIMEOUT {"timeout", "SECONDS", .help = "the limit on a match of an external game (default: 600)"}
#define FLAGS_OF_A_RUN                                                                                   \
    FLAG_SET, {"seed", "N", .help = "repeat an earlier run exactly (default: a fresh seed)"},            \
        {"threads", "N", .help = "how many to play on; the results are the same (default: every core)"}, \
        FLAG_TIMEOUT, FLAG_DB

typedef struct Arguments Arguments;
struct Run;

typedef struct {
    const char *name, *usage, *summary, *example;
    size_t least_words, most_words; /* besides flags */
    const Flag *flags;              /* ends with one that has no name */
    bool (*run)(const Arguments *arguments, Problem *problem);

    /* Where `run` is planner_run(): checks the rest of the input, and then plays. The seed decides all that
       it does, so the run can be resumed. */
    bool (*plan)(struct Run *run, const Arguments *arguments, Problem *problem);
} Command;

struct Arguments {
    const Command *command;
    char *command_line;  /* quoted so that a shell would read it back */
    json_t *typed;       /* the same, as a list */
    struct Run *resumed; /* the run that these were stored with, if it is being resumed */
    char **words;
    size_t word_count;
    struct GivenFlag {
        const char *name;
        char *value;
    } *given;
    size_t given_count;
};

/* `argv` starts with the command's name. With --help, it prints the help and checks nothing else. */
bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     Problem *problem);
void arguments_destroy(Arguments *arguments);

/* The nth value given for a flag ("" for one that takes none), or nullptr. */
const char *arguments_nth(const Arguments *arguments, const char *flag, size_t nth);

static inline const char *arguments_text(const Arguments *arguments, const char *flag) {
    return arguments_nth(arguments, flag, 0);
}

/* The path that --db gives, or the default. */
const char *arguments_database(const Arguments *arguments);

/* As if a flag that does not repeat had been given this value or, with nullptr, not at all. */
void arguments_replace(Arguments *arguments, const char *flag, const char *value);
void arguments_replace_word(Arguments *arguments, size_t index, const char *word);

/* Leaves `*value` as it is if the flag was not given. */
bool arguments_whole(const Arguments *arguments, const char *flag, int64_t low, int64_t high, int64_t *value,
                     Problem *problem);

/* A word as a shell would need it, for the caller to free. */
char *arguments_quote(const char *word);

/* The command line of a list of typed words, with a --seed unless it has one, for the caller to free. */
char *arguments_line_with_seed(const json_t *typed, int64_t seed);

const Command *command_find(const char *name, Problem *problem);

extern const Command compare_command, tune_command, sweep_command, calibrate_command, plot_command,
    report_command, explain_command, replay_command, play_command, runs_command, show_command, resume_command,
    delete_command, export_command, list_command, new_command, check_command, bench_command;

#endif
