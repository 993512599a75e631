#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "evaluators/builtin.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/cli/reply.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/run/catalog.h"
#include "harness/tune/tuner.h"

static const char *const SCOPE_NAMES[SCOPE_COUNT] = {"decision", "site", "deed", "pair"};

static json_t *describe_names(Names names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names.count; i++)
        json_array_append_new(list, json_string(names_at(names, i)));
    return list;
}

static json_t *describe_option(const Option *option) {
    json_t *object =
        json_pack("{sssssb}", "name", option->name, "help", option->help, "per_seat", option->per_seat);
    if (option->labels)
        json_object_update_new(object, json_pack("{ssso}", "default", option->labels[option->preset],
                                                 "labels", describe_names(names_of_list(option->labels))));
    else
        json_object_update_new(object, json_pack("{sisisi}", "default", option->preset, "low", option->low,
                                                 "high", option->high));
    return object;
}

static json_t *describe_game(const Game *game, const Evaluator *evaluator) {
    json_t *options = json_array(), *features = json_array();
    for (uint32_t i = 0; i < game->option_count; i++)
        json_array_append_new(options, describe_option(&game->options[i]));
    for (const Feature *feature = evaluator->features;
         feature != evaluator->features + evaluator->feature_count; feature++)
        json_array_append_new(
            features, json_pack("{sssssssbso*}", "name", feature->name, "help", feature->help, "scope",
                                SCOPE_NAMES[feature->scope], "gain", feature->gain, "labels",
                                feature->labels ? describe_names(names_of_list(feature->labels)) : nullptr));
    const char **presets = agent_file_presets(game->name);
    json_t *object =
        json_pack("{sssssisisososo}", "name", game->name, "help", game->help, "rules_version",
                  game->rules_version, "tuning_games", game->tuning_games, "presets",
                  describe_names(names_of_list(presets)), "options", options, "features", features);
    free(presets);
    return object;
}

/* The strings of a list with commas between them, for the caller to free. */
static char *join(const json_t *list) {
    char *text = memory_printf("%s", "");
    for (size_t i = 0; i < json_array_size(list); i++)
        text_append(&text, "%s%s", i ? ", " : "", json_string_value(json_array_get(list, i)));
    return text;
}

static void print_options(const json_t *options) {
    Table table = {};
    table_columns(&table, "option", "default", "values", "meaning", nullptr);
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        char *labels = join(json_object_get(option, "labels"));
        table_cell(&table, "%s", json_text_at(option, "name"));
        if (*labels) {
            table_cell(&table, "%s", json_text_at(option, "default"));
            table_cell(&table, "%s", labels);
        } else {
            table_cell(&table, "%" PRId64, json_whole_at(option, "default"));
            table_cell(&table, "%" PRId64 " to %" PRId64, json_whole_at(option, "low"),
                       json_whole_at(option, "high"));
        }
        table_cell(&table, "%s%s", json_text_at(option, "help"),
                   json_is_true(json_object_get(option, "per_seat")) ? " (can differ by side)" : "");
        free(labels);
    }
    table_print(&table);
}

static void print_features(const json_t *features) {
    Table table = {};
    table_columns(&table, "feature", "scope", "meaning", nullptr);
    for (size_t i = 0; i < json_array_size(features); i++) {
        const json_t *feature = json_array_get(features, i);
        char *labels = join(json_object_get(feature, "labels"));
        table_cell(&table, "%s", json_text_at(feature, "name"));
        table_cell(&table, "%s", json_text_at(feature, "scope"));
        table_cell(&table, "%s%s%s", json_text_at(feature, "help"), *labels ? ": " : "", labels);
        free(labels);
    }
    table_print(&table);
}

static void print_game(const Arguments *arguments, const json_t *game) {
    char *presets = join(json_object_get(game, "presets"));
    table_say("%s: %s", json_text_at(game, "name"), json_text_at(game, "help"));
    bool has_presets = *presets;
    if (has_presets)
        table_say("Presets: %s", presets);
    putchar('\n');
    free(presets);
    print_options(json_object_get(game, "options"));
    print_features(json_object_get(game, "features"));
    char *word = arguments_quote(arguments->words[0]);
    reply_suggest(arguments, "%s %s", has_presets ? "compare" : "new agent --game", word);
    free(word);
}

static void print_overview(const Arguments *arguments, const json_t *overview) {
    Table table = {};
    table_columns(&table, "game", ">games to tune", "what it is", nullptr);
    for (size_t i = 0; i < builtin_count; i++) {
        table_cell(&table, "%s", builtins[i].name);
        table_cell(&table, "%" PRIu32, builtins[i].game->tuning_games);
        table_cell(&table, "%s", builtins[i].game->help);
    }
    table_print(&table);
    char *methods = join(json_object_get(overview, "methods"));
    table_say("Tuning methods, the default first: %s", methods);
    free(methods);
    reply_suggest(arguments, "list %s", builtins[0].name);
}

static json_t *describe_overview() {
    json_t *games = json_array();
    for (size_t i = 0; i < builtin_count; i++)
        json_array_append_new(games, describe_game(builtins[i].game, builtins[i].evaluator));
    return json_pack("{soso}", "games", games, "methods", describe_names(tuner_methods()));
}

static json_t *describe_named(const char *name, Problem *problem) {
    const Game *game = catalog_game(name, problem);
    EvaluatorSource source = catalog_evaluators(game);
    const Evaluator *evaluator = game ? source.find(source.context, "builtin", problem) : nullptr;
    return evaluator ? describe_game(game, evaluator) : nullptr;
}

static bool run_list(const Arguments *arguments, Problem *problem) {
    json_t *object =
        arguments->word_count ? describe_named(arguments->words[0], problem) : describe_overview();
    if (!object)
        return false;
    reply_print(arguments, object, arguments->word_count ? print_game : print_overview);
    return true;
}

const Command list_command = {
    .name = "list",
    .usage = "[GAME] [OPTION...]",
    .summary = "List the games, or one game's presets, options and features",
    .example = "kumite list puzzle",
    .most_words = 1,
    .run = run_list,
};
