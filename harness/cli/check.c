#include <stdlib.h>
#include <string.h>

#include "agents/file/paths.h"
#include "agents/file/presets.h"
#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"
#include "harness/check/suite.h"
#include "harness/cli/reply.h"
#include "harness/cli/setup.h"
#include "harness/cli/starter.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"
#include "harness/run/plugin.h"

enum { DEFAULT_DECISIONS = 5000, STRIDE = 4 };

static void print_checks(const Arguments *arguments, const json_t *result) {
    const json_t *rows = json_object_get(result, "checks");
    Table table = {};
    table_columns(&table, "check", "result", nullptr);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *fault = json_text_at(row, "fault"), *remark = json_text_at(row, "remark");
        table_cell(&table, "%s", json_text_at(row, "name"));
        table_cell(&table, "%s%.*s%s",
                   *fault    ? "FAILED: "
                   : *remark ? "note: "
                             : "ok",
                   (int)strcspn(fault, "\n"), fault, remark);
    }
    table_print(&table);
    char *game = arguments_quote(arguments->words[0]);
    if (json_is_true(json_object_get(result, "passed")))
        reply_suggest(arguments, game_is_external(arguments->words[0]) ? "compare %s AGENT AGENT" : "list %s",
                      game);
    free(game);
}

/* Prints the rows, and takes them over. Fails with the first fault. */
static bool conclude(const Arguments *arguments, const char *subject, json_t *rows, Problem *problem) {
    bool passed = true;
    for (size_t i = 0; passed && i < json_array_size(rows); i++) {
        const char *fault = json_text_at(json_array_get(rows, i), "fault");
        passed = !*fault || problem_failed(problem, "%s: %s", subject, fault);
    }
    reply_print(arguments, json_pack("{sbso}", "passed", passed, "checks", rows), print_checks);
    return passed;
}

/* The agent that the user names, or else `normal`, or else one with no weights. */
static AgentFile *read_agent(const Arguments *arguments, const Game *game, const Plugin *evaluator,
                             Problem *problem) {
    if (arguments->word_count > 1)
        return agent_file_read(game->name, arguments->words[1], problem);
    char *text = memory_printf("%s", starter_base(game));
    if (evaluator) {
        char *path = path_quote(evaluator->path);
        text_append(&text, "evaluators = builtin, %s\n", path);
        free(path);
    }
    AgentFile *file = agent_file_parse(game->name, "the default agent", text, problem);
    free(text);
    return file;
}

/* `evaluator` is nullptr, or a plugin to add to the agent. */
static bool check_game(const Arguments *arguments, const Plugin *evaluator, Problem *problem) {
    Arena arena = {};
    int64_t seed = 1, decisions = DEFAULT_DECISIONS;
    if (!arguments_whole(arguments, "seed", 0, NUMBER_MAX_WHOLE, &seed, problem) ||
        !arguments_whole(arguments, "decisions", 1, INT32_MAX, &decisions, problem) ||
        !setup_any_arena(arguments, &arena, problem)) {
        arena_close(&arena);
        return false;
    }
    AgentFile *file = read_agent(arguments, arena.game, evaluator, problem);
    Agent *agent = file ? agent_compile(file, arena.game, catalog_evaluators(arena.game), problem) : nullptr;
    Subject subject = {&arena, agent, (uint64_t)seed, (uint32_t)decisions, STRIDE};
    bool passed = agent && conclude(arguments, evaluator ? evaluator->path : arguments->words[0],
                                    suite_run(&subject), problem);
    agent_destroy(agent);
    agent_file_destroy(file);
    arena_close(&arena);
    return passed;
}

/* An evaluator alone is checked in the built-in game that it is for. */
static bool run_check(const Arguments *arguments, Problem *problem) {
    const char *name = arguments->words[0];
    if (game_is_external(name) || !path_is_evident(name) || arguments->word_count > 1)
        return check_game(arguments, nullptr, problem);
    const Plugin *plugin = plugin_load(name, nullptr, problem);
    if (!plugin || plugin->game)
        return plugin && check_game(arguments, nullptr, problem);
    if (!presets_exist(plugin->evaluator->game))
        return problem_input(
            problem,
            "plugin %s: it is an evaluator for '%s'; give that game's plugin, and an agent that uses it",
            name, plugin->evaluator->game);
    Arguments in_its_game = *arguments;
    in_its_game.words = (char *[]){(char *)plugin->evaluator->game};
    return check_game(&in_its_game, plugin, problem);
}

const Command check_command = {
    .name = "check",
    .usage = "GAME [AGENT] [OPTION...]",
    .summary = "Test that a game, and an agent's evaluators, keep the promises that kumite relies on",
    .example = "kumite check ./my_game.so bold.ini",
    .least_words = 1,
    .most_words = 2,
    .flags = (const Flag[]){FLAG_SET,
                            FLAG_TIMEOUT,
                            {"decisions", "N", .help = "how many to play in each check (default: 5000)"},
                            {"seed", "N", .help = "of the first game (default: 1)"},
                            {}},
    .run = run_check,
};
