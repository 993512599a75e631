/* Turns the entries of an agent file into an Agent. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agents/file/paths.h"
#include "agents/file/private.h"
#include "agents/file/values.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/number.h"
#include "games/settings.h"

enum { DEFAULT_DEPTH = 1, DEFAULT_WIDTH = 8, DEFAULT_BEAM = 64, DEFAULT_SAMPLES = 1 };

const SearchKey agent_search_keys[SEARCH_KEYS] = {
    [SEARCH_DEPTH] = {"depth", 1, AGENT_MAX_DEPTH, true},
    [SEARCH_WIDTH] = {"width", 1, AGENT_MAX_WIDTH, true},
    [SEARCH_BEAM] = {"beam", 1, AGENT_MAX_BEAM, true},
    [SEARCH_SAMPLES] = {"samples", 1, AGENT_MAX_SAMPLES, true},
    [SEARCH_NOISE] = {"noise", 0, 1, false},
};

static Names feature_names(const Agent *agent) {
    return NAMES_OF(agent->features, agent->feature_count);
}

static bool add_evaluator(Agent *agent, const Evaluator *evaluator, Problem *problem) {
    const Game *game = agent->game;
    if (strcmp(evaluator->game, game->name) != 0)
        return problem_input(problem, "the evaluator '%s' is for the game '%s', not '%s'", evaluator->name,
                             evaluator->game, game->name);
    if (evaluator->rules_version != game->rules_version)
        return problem_input(problem,
                             "the evaluator '%s' was built for version %u of the rules, not %u; rebuild it",
                             evaluator->name, evaluator->rules_version, game->rules_version);
    if (evaluator->feature_count > AGENT_MAX_FEATURES - agent->feature_count)
        return problem_input(problem, "the evaluators have more features than the limit of %d",
                             AGENT_MAX_FEATURES);
    agent->evaluators[agent->evaluator_count++] = evaluator;
    agent->features =
        memory_resize(agent->features, agent->feature_count + evaluator->feature_count, sizeof(Term));
    for (uint32_t i = 0; i < evaluator->feature_count; i++) {
        const Feature *feature = &evaluator->features[i];
        if (names_find(feature_names(agent), feature->name) >= 0)
            return problem_input(problem,
                                 "the evaluator '%s' offers the feature '%s', which is already taken",
                                 evaluator->name, feature->name);
        agent->features[agent->feature_count++] = (Term){.name = feature->name, .feature = feature};
    }
    return true;
}

static bool find_evaluator(Agent *agent, const char *name, EvaluatorSource source, Problem *problem) {
    if (!*name)
        return problem_input(problem, "an evaluator's name is missing beside a comma");
    if (agent->evaluator_count == AGENT_MAX_EVALUATORS)
        return problem_input(problem, "there are more evaluators than the limit of %d", AGENT_MAX_EVALUATORS);
    const Evaluator *evaluator = source.find(source.context, name, problem);
    return evaluator && add_evaluator(agent, evaluator, problem);
}

static bool compile_evaluators(Agent *agent, const AgentFile *file, EvaluatorSource source,
                               Problem *problem) {
    const Entry *entry = entries_find(&file->entries, SECTION_TOP, "evaluators");
    if (!entry || entry_is_off(entry))
        return find_evaluator(agent, "builtin", source, problem) ||
               problem_at(problem, "%s", file->document.name);
    char *list = path_move_list(entry->value, entry->folder, nullptr);
    bool found = true;
    for (const char *rest = list; rest && found;) {
        char *name = path_unquote(&rest, ",");
        found = find_evaluator(agent, name, source, problem);
        free(name);
    }
    free(list);
    return found || entry_blame(entry, problem);
}

/* An external game's weights all stand for this. It marks the terms that own their names. */
static const Feature UNSEEN_FEATURE = {.name = "", .help = ""};

static int compare_terms(const void *first, const void *second) {
    return strcasecmp(((const Term *)first)->name, ((const Term *)second)->name);
}

static bool add_own_weight(Agent *agent, const Entry *entry, Problem *problem) {
    if (entry_is(entry, SECTION_TOP, "game"))
        return true;
    if (entry->section != SECTION_WEIGHTS)
        return problem_input(problem, "an external game takes only [weights], so '%s' would do nothing",
                             entry->key);
    if (entry_is_off(entry))
        return true;
    if (agent->feature_count == AGENT_MAX_FEATURES)
        return problem_input(problem, "there are more weights than the limit of %d", AGENT_MAX_FEATURES);
    agent->features = memory_resize(agent->features, agent->feature_count + 1, sizeof(Term));
    agent->features[agent->feature_count++] =
        (Term){.name = memory_printf("%s", entry->key), .feature = &UNSEEN_FEATURE};
    return true;
}

/* They are sorted, so that an agent is the same whatever the order of its file. */
static bool compile_own_weights(Agent *agent, const Entries *entries, Problem *problem) {
    for (size_t i = 0; i < entries->count; i++)
        if (!add_own_weight(agent, &entries->items[i], problem))
            return entry_blame(&entries->items[i], problem);
    qsort(agent->features, agent->feature_count, sizeof(Term), compare_terms);
    return true;
}

static bool compile_rule(Agent *agent, Rules *rules, const Entry *entry, Words *words, Problem *problem) {
    if (rules->count == AGENT_MAX_RULES)
        return problem_input(problem, "[%s] has more rules, with the inherited ones, than the limit of %d",
                             section_name(entry->section), AGENT_MAX_RULES);
    rules->items = memory_resize(rules->items, rules->count + 1, sizeof(Rule));
    Rule *rule = &rules->items[rules->count++];
    *rule = (Rule){.name = memory_printf("%s", entry->key)};
    return rule_parse(words, agent, rule, problem);
}

static bool compile_term(Agent *agent, const Entry *entry, Words *words, Problem *problem) {
    int found = names_require(feature_names(agent), "feature", entry->key, problem);
    if (found < 0 || entry_is_off(entry))
        return found >= 0;
    Term *term = &agent->features[found];
    return entry->section == SECTION_WEIGHTS ? weight_parse(words, term, problem)
                                             : curve_parse(words, &term->curve, problem);
}

static bool compile_search(Agent *agent, const Entry *entry, Problem *problem) {
    int found = names_require(NAMES_OF(agent_search_keys, SEARCH_KEYS), "key", entry->key, problem);
    if (found < 0 || entry_is_off(entry))
        return found >= 0;
    const SearchKey *key = &agent_search_keys[found];
    if (found == SEARCH_NOISE)
        return number_parse_within(entry->value, key->least, key->most, &agent->noise, problem) ||
               problem_at(problem, "%s", entry->key);
    uint32_t *const counts[] = {[SEARCH_DEPTH] = &agent->depth,
                                [SEARCH_WIDTH] = &agent->width,
                                [SEARCH_BEAM] = &agent->beam,
                                [SEARCH_SAMPLES] = &agent->samples};
    int64_t count = 0;
    bool parsed = number_parse_whole(entry->value, (int64_t)key->least, (int64_t)key->most, &count, problem);
    *counts[found] = (uint32_t)count;
    return parsed || problem_at(problem, "%s", entry->key);
}

static bool compile_option(Agent *agent, const Entry *entry, Problem *problem) {
    const Game *game = agent->game;
    if (game->option_count == 0)
        return problem_input(problem, "unknown option '%s'; this game has none", entry->key);
    int found = names_require(NAMES_OF(game->options, game->option_count), "option", entry->key, problem);
    if (found < 0)
        return false;
    const Option *option = &game->options[found];
    if (!option->per_seat)
        return problem_input(problem,
                             "the option '%s' is the same for every side; give it as --set %s=%.200s",
                             option->name, option->name, entry->value);
    if (entry_is_off(entry) && names_find(names_of_list(option->labels), "off") < 0)
        return true;
    uint32_t index = 0;
    agent->sets_option[found] = true;
    return settings_parse(game, entry->key, entry->value, &index, &agent->option[found], problem);
}

static bool compile_entry(Agent *agent, const Entry *entry, Words *words, Problem *problem) {
    switch (entry->section) {
    case SECTION_FILTERS:
        return compile_rule(agent, &agent->filters, entry, words, problem);
    case SECTION_GAMBITS:
        return compile_rule(agent, &agent->gambits, entry, words, problem);
    case SECTION_SKILLS:
        return compile_rule(agent, &agent->skills, entry, words, problem);
    case SECTION_WEIGHTS:
    case SECTION_CURVES:
        return compile_term(agent, entry, words, problem);
    case SECTION_SEARCH:
        return compile_search(agent, entry, problem);
    case SECTION_OPTIONS:
        return compile_option(agent, entry, problem);
    default: /* the top was read before the rest */
        return true;
    }
}

Agent *agent_compile(const AgentFile *file, const Game *game, EvaluatorSource source, Problem *problem) {
    Agent *agent = memory_zeroed(1, sizeof *agent);
    *agent = (Agent){.game = game,
                     .features = memory_zeroed(0, sizeof(Term)),
                     .depth = DEFAULT_DEPTH,
                     .width = DEFAULT_WIDTH,
                     .beam = DEFAULT_BEAM,
                     .samples = DEFAULT_SAMPLES};
    bool valid = agent_file_check_game(&file->entries, game->name, problem) &&
                 (game_is_external(game->name) ? compile_own_weights(agent, &file->entries, problem)
                                               : compile_evaluators(agent, file, source, problem));
    for (size_t i = 0; valid && i < file->entries.count; i++) {
        const Entry *entry = &file->entries.items[i];
        Words words;
        words_init(&words, entry->value);
        valid = compile_entry(agent, entry, &words, problem) || entry_blame(entry, problem);
        words_destroy(&words);
    }
    if (valid)
        return agent;
    agent_destroy(agent);
    return nullptr;
}

static void rules_destroy(Rules *rules) {
    for (uint32_t i = 0; i < rules->count; i++)
        free((char *)rules->items[i].name);
    free(rules->items);
}

void agent_destroy(Agent *agent) {
    if (!agent)
        return;
    rules_destroy(&agent->filters);
    rules_destroy(&agent->gambits);
    rules_destroy(&agent->skills);
    for (uint32_t i = 0; i < agent->feature_count; i++)
        if (agent->features[i].feature == &UNSEEN_FEATURE)
            free((char *)agent->features[i].name);
    free(agent->features);
    free(agent);
}
