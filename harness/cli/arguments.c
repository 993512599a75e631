#include <inttypes.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/cli/command.h"

enum { MOST_FLAGS = 24 };

static const Flag EVERY_COMMAND[] = {
    {"json", .help = "print one JSON object in place of the tables"},
    {"help", .help = "show this help", .letter = 'h'},
    {},
};

/* A command's flags, as they are declared and as popt wants them. popt returns 1 + the index of each. */
typedef struct {
    Flag flags[MOST_FLAGS];
    struct poptOption options[MOST_FLAGS + 1];
    size_t count;
} FlagTable;

/* Values are taken as strings, since popt would read 010 as 8, and "nan" as a number. */
static void add_flags(FlagTable *table, const Flag *flag) {
    for (; flag && flag->name; flag++, table->count++) {
        table->flags[table->count] = *flag;
        table->options[table->count] =
            (struct poptOption){.longName = flag->name,
                                .shortName = flag->letter,
                                .argInfo = flag->value ? POPT_ARG_STRING : POPT_ARG_NONE,
                                .val = (int)table->count + 1,
                                .descrip = flag->help,
                                .argDescrip = flag->value};
    }
}

char *arguments_quote(const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, PLAIN)])
        return memory_printf("%s", word);
    char *quoted = memory_zeroed(4 * strlen(word) + 3, 1), *end = stpcpy(quoted, "'");
    for (; *word; word++)
        end = *word == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, word, 1);
    *end = '\'';
    return quoted;
}

static char *join_words(int argc, const char **argv) {
    char *line = memory_printf("kumite");
    for (int i = 0; i < argc; i++) {
        char *word = arguments_quote(argv[i]);
        text_append(&line, " %s", word);
        free(word);
    }
    return line;
}

char *arguments_line_with_seed(const json_t *typed, int64_t seed) {
    size_t count = json_array_size(typed), size = 0;
    const char *argv[count + 3];
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, seed);
    bool has_seed = false;
    for (size_t i = 0; i <= count; i++) {
        const char *word = json_string_value(json_array_get(typed, i));
        if (!has_seed && (!word || strcmp(word, "--") == 0)) { /* where the flags end */
            argv[size++] = "--seed";
            argv[size++] = number;
            has_seed = true;
        }
        if (word) {
            has_seed |= strcmp(word, "--seed") == 0 || strncmp(word, "--seed=", strlen("--seed=")) == 0;
            argv[size++] = word;
        }
    }
    return join_words((int)size, argv);
}

static bool refuse_flag(poptContext context, int error, const FlagTable *table, Problem *problem) {
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    if (error != POPT_ERROR_BADOPT)
        return problem_input(problem, "%s: %s", typed,
                             error == POPT_ERROR_NOARG ? "a value is missing" : poptStrerror(error));
    char spelled[MOST_FLAGS][32], name[64];
    const char *names[MOST_FLAGS + 1] = {};
    for (size_t i = 0; i < table->count; i++) {
        snprintf(spelled[i], sizeof spelled[i], "--%s", table->flags[i].name);
        names[i] = spelled[i];
    }
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    int found = names_require(names_of_list(names), "option", name, problem);
    return found >= 0 &&
           problem_input(problem, "unknown option '%s'; did you mean '%s'?", name, names[found]);
}

/* popt takes whatever follows as the value, so `-o --json` would write a file of that name. */
static bool spells_a_flag(const FlagTable *table, const char *value) {
    return strncmp(value, "--", 2) == 0 && names_find(NAMES_OF(table->flags, table->count), value + 2) >= 0;
}

static bool read_flags(Arguments *arguments, poptContext context, const FlagTable *table, Problem *problem) {
    int code = 0;
    while ((code = poptGetNextOpt(context)) > 0) {
        const Flag *flag = &table->flags[code - 1];
        bool is_again = !flag->repeats && arguments_text(arguments, flag->name);
        if (is_again && flag->value)
            return problem_input(problem, "--%s is given twice", flag->name);
        if (is_again)
            continue;
        char *value = flag->value ? poptGetOptArg(context) : memory_printf("%s", "");
        arguments->given[arguments->given_count++] = (struct GivenFlag){flag->name, value};
        if (spells_a_flag(table, value))
            return problem_input(problem, "--%s: a value is missing before %s", flag->name, value);
        if (arguments_text(arguments, "help"))
            return true;
    }
    return code == -1 || refuse_flag(context, code, table, problem);
}

static bool read_words(Arguments *arguments, poptContext context, Problem *problem) {
    const Command *command = arguments->command;
    for (const char *word = nullptr; (word = poptGetArg(context));)
        arguments->words[arguments->word_count++] = memory_printf("%s", word);
    if (arguments->word_count > command->most_words)
        return problem_input(problem, "'%s' is one word too many\nusage: kumite %s %s",
                             arguments->words[command->most_words], command->name, command->usage);
    return arguments->word_count >= command->least_words ||
           problem_input(problem, "something is missing\nusage: kumite %s %s\nexample: %s", command->name,
                         command->usage, command->example);
}

static void print_help(const Command *command, const FlagTable *table) {
    printf("usage: kumite %s %s\n\n%s.\n\n", command->name, command->usage, command->summary);
    for (const Flag *flag = table->flags; flag != table->flags + table->count; flag++) {
        char letter[] = {'-', flag->letter, ',', ' ', '\0'};
        int width =
            printf("  %s--%s %s", flag->letter ? letter : "", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", width < 26 ? 26 - width : 1, "", flag->help);
    }
    printf("\nexample: %s\n", command->example);
}

bool arguments_parse(Arguments *arguments, const Command *command, int argc, const char **argv,
                     Problem *problem) {
    /* Each value takes a word, but one word can hold several flags that have none, as -yh does. */
    *arguments = (Arguments){.command = command,
                             .command_line = join_words(argc, argv),
                             .typed = json_array(),
                             .words = memory_zeroed((size_t)argc, sizeof(char *)),
                             .given = memory_zeroed((size_t)argc + MOST_FLAGS, sizeof *arguments->given)};
    for (int i = 0; i < argc; i++)
        json_array_append_new(arguments->typed, json_string(argv[i]));
    FlagTable table = {};
    add_flags(&table, command->flags);
    add_flags(&table, EVERY_COMMAND);
    poptContext context = poptGetContext("kumite", argc, argv, table.options, POPT_CONTEXT_NO_EXEC);
    bool parsed = read_flags(arguments, context, &table, problem);
    if (parsed && arguments_text(arguments, "help"))
        print_help(command, &table);
    else
        parsed = parsed && read_words(arguments, context, problem);
    poptFreeContext(context);
    return parsed;
}

void arguments_destroy(Arguments *arguments) {
    while (arguments->word_count)
        free(arguments->words[--arguments->word_count]);
    while (arguments->given_count)
        free(arguments->given[--arguments->given_count].value);
    free(arguments->words);
    free(arguments->given);
    free(arguments->command_line);
    json_decref(arguments->typed);
}

const char *arguments_nth(const Arguments *arguments, const char *flag, size_t nth) {
    for (size_t i = 0; i < arguments->given_count; i++)
        if (strcmp(arguments->given[i].name, flag) == 0 && nth-- == 0)
            return arguments->given[i].value;
    return nullptr;
}

const char *arguments_database(const Arguments *arguments) {
    const char *path = arguments_text(arguments, "db");
    return path ? path : "kumite.db";
}

void arguments_replace(Arguments *arguments, const char *flag, const char *value) {
    size_t kept = 0;
    for (size_t i = 0; i < arguments->given_count; i++)
        if (strcmp(arguments->given[i].name, flag) == 0)
            free(arguments->given[i].value);
        else
            arguments->given[kept++] = arguments->given[i];
    arguments->given = memory_resize(arguments->given, kept + 1, sizeof *arguments->given);
    if (value)
        arguments->given[kept++] = (struct GivenFlag){flag, memory_printf("%s", value)};
    arguments->given_count = kept;
}

void arguments_replace_word(Arguments *arguments, size_t index, const char *word) {
    char *copy = memory_printf("%s", word);
    free(arguments->words[index]);
    arguments->words[index] = copy;
}

bool arguments_whole(const Arguments *arguments, const char *flag, int64_t low, int64_t high, int64_t *value,
                     Problem *problem) {
    const char *text = arguments_text(arguments, flag);
    return !text || number_parse_whole(text, low, high, value, problem) || problem_at(problem, "--%s", flag);
}
