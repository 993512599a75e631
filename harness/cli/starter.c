#include "harness/cli/starter.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "agents/file/paths.h"
#include "agents/file/presets.h"
#include "games/base/embedded.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/cli/command.h"
#include "harness/run/entrant.h"

#define STARTER "games/examples/starter/"

/* A new string. `swaps` ends with nullptr, and has each word to find followed by what to put in its place. */
static char *fill_in(const char *pattern, const char *const *swaps) {
    char *text = memory_printf("%s", "");
    while (*pattern) {
        const char *const *swap = swaps;
        while (*swap && strncmp(pattern, *swap, strlen(*swap)) != 0)
            swap += 2;
        text_append(&text, "%.*s", *swap ? (int)strlen(swap[1]) : 1, *swap ? swap[1] : pattern);
        pattern += *swap ? strlen(*swap) : 1;
    }
    return text;
}

static void add_file(json_t *files, const char *name, const char *pattern, const char *const *swaps) {
    char *own_name = fill_in(name, swaps), *text = fill_in(pattern, swaps);
    json_object_set_new(files, own_name, json_string(text));
    free(own_name);
    free(text);
}

/* The headers are beside the program in a build folder, and one folder up from it once it is installed. */
static char *find_prefix(Problem *problem) {
    char *program = realpath("/proc/self/exe", nullptr), *folder = program, *prefix = nullptr;
    for (int up = 0; program && !prefix && up < 2; up++) {
        folder = dirname(folder);
        char *header = memory_printf("%s/include/kumite/games/game.h", folder);
        prefix = path_is_file(header) && text_is_utf8(folder) ? arguments_quote(folder) : nullptr;
        free(header);
    }
    free(program);
    if (!prefix)
        problem_failed(
            problem,
            "kumite's headers are not where the program is; run `make` or `make install` in its source");
    return prefix;
}

/* A new set of files, with the Makefile of a plugin. */
static json_t *start_plugin(const char *name, Problem *problem) {
    char *prefix = find_prefix(problem);
    if (!prefix)
        return nullptr;
    char *escaped = fill_in(prefix, (const char *[]){"$", "$$", "#", "\\#", nullptr});
    json_t *files = json_object();
    add_file(files, "Makefile", embedded_text(STARTER "plugin.mk"),
             (const char *[]){"my_plugin", name, "/usr/local", escaped, nullptr});
    free(escaped);
    free(prefix);
    return files;
}

json_t *starter_game(const char *name, Problem *problem) {
    const char *const swaps[] = {"my_game", name, nullptr};
    json_t *files = start_plugin(name, problem);
    if (!files)
        return nullptr;
    add_file(files, "my_game.c", embedded_text(STARTER "game.c"), swaps);
    add_file(files, "timid.ini", embedded_text(STARTER "timid.ini"), swaps);
    add_file(files, "bold.ini", embedded_text(STARTER "bold.ini"), swaps);
    return files;
}

const char *starter_base(const Game *game) {
    return presets_exist(game->name) ? "extends = normal\n" : "";
}

json_t *starter_evaluator(const char *name, const Game *game, Problem *problem) {
    json_t *files = start_plugin(name, problem);
    if (!files)
        return nullptr;
    char *own = memory_printf("evaluators/examples/%s.c", game->name),
         *version = memory_printf(".rules_version = %" PRIu32, game->rules_version);
    const char *source = embedded_text(own) ? embedded_text(own) : embedded_text("evaluators/examples/any.c");
    const char *const swaps[] = {"my_evaluator",
                                 name,
                                 "my_game",
                                 game->name,
                                 ".rules_version = 1",
                                 version,
                                 "extends = normal\n",
                                 starter_base(game),
                                 nullptr};
    add_file(files, "my_evaluator.c", source, swaps);
    add_file(files, "my_evaluator.ini", embedded_text("evaluators/examples/agent.ini"), swaps);
    free(version);
    free(own);
    return files;
}

char *starter_agent(const Game *game, Problem *problem) {
    AgentFile *file = agent_file_parse(game->name, "the base", starter_base(game), problem);
    Entrant *base = file ? entrant_of_file(game, file, "base", problem) : nullptr;
    if (!base)
        return nullptr;
    char *weights = memory_printf("%s", "");
    for (uint32_t i = 0; i < base->agent->feature_count; i++) {
        const Term *term = &base->agent->features[i];
        char *line = memory_printf("%s%s = %g", *starter_base(game) ? "; " : "", term->name, term->weight);
        text_append(&weights, "%-30s ; %.*s\n", line, (int)text_line_length(term->feature->help),
                    term->feature->help);
        free(line);
    }
    char *text = fill_in(embedded_text(STARTER "agent.ini"),
                         (const char *[]){"my_game", game->name, "extends = normal\n", starter_base(game),
                                          "; FEATURES\n", weights, nullptr});
    free(weights);
    entrant_destroy(base);
    return text;
}
