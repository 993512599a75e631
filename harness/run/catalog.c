#include "harness/run/catalog.h"

#include <string.h>

#include "agents/file/paths.h"
#include "evaluators/builtin.h"
#include "games/base/names.h"
#include "harness/run/plugin.h"

static const Builtin *find_builtin(const char *name, Problem *problem) {
    int found = names_require(NAMES_OF(builtins, builtin_count), "game", name, problem);
    return found < 0 ? nullptr : &builtins[found];
}

static const Game *load_game(const char *path, Problem *problem) {
    if (path_ends_in(path, ".ini")) {
        problem_input(problem, "%s: that is an agent file; name the game first", path);
        return nullptr;
    }
    const Plugin *plugin = plugin_load(path, nullptr, problem);
    if (!plugin && !strstr(path, ".so"))
        problem_add(problem, "\nfor a game that is a program of its own, write 'cmd:PROGRAM ARGUMENT...'");
    if (!plugin)
        return nullptr;
    if (!plugin->game)
        problem_input(
            problem,
            "plugin %s: it does not export the symbol kumite_game; an evaluator belongs in an agent "
            "file, under 'evaluators'",
            path);
    else if (names_find(NAMES_OF(builtins, builtin_count), plugin->game->name) >= 0)
        problem_input(problem, "plugin %s: '%s' is the name of a built-in game", path, plugin->game->name);
    else
        return plugin->game;
    return nullptr;
}

const Game *catalog_game(const char *name, Problem *problem) {
    if (game_is_external(name)) {
        problem_input(problem,
                      "kumite sees only the scores of an external game, and this needs more; compare, "
                      "tune, sweep and check take one");
        return nullptr;
    }
    if (path_is_evident(name))
        return load_game(name, problem);
    const Builtin *builtin = find_builtin(name, problem);
    return builtin ? builtin->game : nullptr;
}

static const Evaluator *evaluator_of(const Plugin *plugin, Problem *problem) {
    if (plugin && !plugin->evaluator)
        problem_input(problem, "plugin %s: it does not export the symbol kumite_evaluator", plugin->path);
    return plugin ? plugin->evaluator : nullptr;
}

static const Evaluator *find_evaluator(void *game, const char *name, Problem *problem) {
    static const char *const WORDS[] = {"builtin", nullptr};
    if (path_is_evident(name))
        return evaluator_of(plugin_load(name, nullptr, problem), problem);
    if (names_require(names_of_list(WORDS), "evaluator", name, problem) < 0)
        return nullptr;
    if (plugin_of(game))
        return evaluator_of(plugin_of(game), problem);
    const Builtin *builtin = find_builtin(((const Game *)game)->name, problem);
    return builtin ? builtin->evaluator : nullptr;
}

EvaluatorSource catalog_evaluators(const Game *game) {
    return (EvaluatorSource){.find = find_evaluator, .context = (void *)game};
}

static json_t *member_of(json_t *details, const char *key) {
    if (!json_object_get(details, key))
        json_object_set_new(details, key, json_object());
    return json_object_get(details, key);
}

static void record_plugin(json_t *details, const Plugin *plugin) {
    if (plugin)
        json_object_set_new(member_of(details, "plugins"), plugin->path, json_string(plugin->hash));
}

void catalog_record(json_t *details, const Agent *agent) {
    const Plugin *plugin = plugin_of(agent->game);
    if (plugin)
        json_object_set_new(details, "game_plugin", json_string(plugin->path));
    record_plugin(details, plugin);
    for (uint32_t i = 0; i < agent->evaluator_count; i++) {
        const Evaluator *evaluator = agent->evaluators[i];
        record_plugin(details, plugin_of(evaluator));
        json_object_set_new(member_of(details, "evaluator_versions"), evaluator->name,
                            json_integer(evaluator->version));
    }
}

const char *catalog_reload(const char *game_name, const json_t *details, Problem *problem) {
    const char *path = nullptr;
    json_t *hash = nullptr;
    json_object_foreach(json_object_get(details, "plugins"), path, hash) {
        if (!plugin_load(path, json_string_value(hash), problem))
            return nullptr;
    }
    path = json_string_value(json_object_get(details, "game_plugin"));
    return path ? path : game_name;
}
