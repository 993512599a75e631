#include "harness/sweep/factor.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/number.h"
#include "harness/print/phrase.h"

enum { GRID_STEPS = 10 };

/* What rounding may take from a step: 0..0.3:0.1 has four levels, though 0.3 / 0.1 is below 3. */
static constexpr double SLACK = 1e-9;

/* A weight is a float, so values that differ by less than this share of their size would play alike. */
static constexpr double FINEST_STEP = 1e-7;

static const char *const PREFIXES[] = {"search", "options", "game", nullptr}; /* from FACTOR_SEARCH on */

static void name_factor(Factor *factor, const char *key) {
    factor->name = factor->kind == FACTOR_WEIGHT
                       ? memory_printf("%s", key)
                       : memory_printf("%s.%s", PREFIXES[factor->kind - FACTOR_SEARCH], key);
    factor->key = factor->name + strlen(factor->name) - strlen(key);
}

static bool find_search_key(Factor *factor, const char *key, Problem *problem) {
    int found = names_require(NAMES_OF(agent_search_keys, SEARCH_KEYS), "search key", key, problem);
    if (found < 0)
        return false;
    name_factor(factor, agent_search_keys[found].name);
    factor->least = agent_search_keys[found].least;
    factor->most = agent_search_keys[found].most;
    factor->whole = agent_search_keys[found].whole;
    return true;
}

static Names option_names(const Game *game) {
    return game->option_count ? NAMES_OF(game->options, game->option_count) : (Names){};
}

static bool find_option(Factor *factor, const Game *game, const char *key, Problem *problem) {
    int found = names_require(option_names(game), "option", key, problem);
    if (found < 0)
        return false;
    const Option *option = factor->option = &game->options[found];
    name_factor(factor, option->name);
    factor->least = option->low;
    factor->most = option->high;
    factor->whole = true;
    factor->labels = option->labels ? json_array() : nullptr;
    for (const char *const *label = option->labels; label && *label; label++)
        json_array_append_new(factor->labels, json_string(*label));
    return factor->kind == FACTOR_GAME || option->per_seat ||
           problem_input(problem, "the option '%s' is the same for every side; write game.%s", option->name,
                         option->name);
}

/* An external game declares no options, so any name may be one. */
static bool take_external_option(Factor *factor, const char *key, Problem *problem) {
    name_factor(factor, key);
    factor->least = -AGENT_MAX_NUMBER;
    factor->most = AGENT_MAX_NUMBER;
    return (factor->kind == FACTOR_GAME && *key) ||
           problem_input(problem, "an external game has only weights and game.OPTION");
}

static bool find_target(Factor *factor, const Agent *agent, char *name, Problem *problem) {
    Names features = NAMES_OF(agent->features, agent->feature_count);
    int found = names_find(features, name);
    if (found >= 0) {
        *factor =
            (Factor){.term = &agent->features[found], .least = -AGENT_MAX_NUMBER, .most = AGENT_MAX_NUMBER};
        name_factor(factor, factor->term->name);
        return true;
    }
    char *key = name;
    strsep(&key, ".");
    if (!key && names_find(option_names(agent->game), name) >= 0)
        return problem_input(problem, "'%s' is a game option; write game.%s", name, name);
    if (!key && !game_is_external(agent->game->name) &&
        names_find(NAMES_OF(agent_search_keys, SEARCH_KEYS), name) >= 0)
        return problem_input(problem, "'%s' belongs to [search]; write search.%s", name, name);
    if (!key)
        return names_require(features, "weight", name, problem) >= 0;
    if ((found = names_require(names_of_list(PREFIXES), "prefix", name, problem)) < 0)
        return false;
    factor->kind = (FactorKind)(FACTOR_SEARCH + found);
    if (game_is_external(agent->game->name))
        return take_external_option(factor, key, problem);
    return factor->kind == FACTOR_SEARCH ? find_search_key(factor, key, problem)
                                         : find_option(factor, agent->game, key, problem);
}

static bool read_number(const char *text, double least, double most, bool whole, double *value,
                        Problem *problem) {
    int64_t number = 0;
    if (!whole)
        return number_parse_within(text, least, most, value, problem);
    bool read = number_parse_whole(text, (int64_t)least, (int64_t)most, &number, problem);
    *value = (double)number;
    return read;
}

static bool read_value(const Factor *factor, const char *text, double *value, Problem *problem) {
    text += strspn(text, " ");
    if (!factor->labels)
        return read_number(text, factor->least, factor->most, factor->whole, value, problem);
    *value = names_require(names_of_list(factor->option->labels), factor->key, text, problem);
    return *value >= 0;
}

static bool read_list(Factor *factor, char *text, Problem *problem) {
    factor->list = memory_zeroed(strlen(text) + 1, sizeof(double));
    for (size_t i = 0; text; factor->count = (double)++i) {
        const char *item = strsep(&text, ",");
        if (!read_value(factor, item, &factor->list[i], problem))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (factor->list[earlier] == factor->list[i])
                return problem_input(problem, "'%s' is listed twice", item);
    }
    return true;
}

/* An external game's option takes the words of its list as its labels. */
static bool read_words(Factor *factor, char *text, Problem *problem) {
    factor->labels = json_array();
    for (size_t i = 0; text; factor->count = (double)++i) {
        const char *word = strsep(&text, ",");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(json_string_value(json_array_get(factor->labels, earlier)), word) == 0)
                return problem_input(problem, "'%s' is listed twice", word);
        json_array_append_new(factor->labels, json_string(word));
    }
    return true;
}

static double suitable_step(const Factor *factor, double width, double finest, size_t samples) {
    double step = samples ? pow(10, floor(log10(width / (double)samples))) : width / GRID_STEPS;
    return factor->labels ? 1 : factor->whole ? fmax(1, floor(step)) : fmax(step, finest);
}

static bool read_range(Factor *factor, const char *first, char *last, size_t samples, Problem *problem) {
    char *step = last;
    strsep(&step, ":");
    double high = 0;
    if (!read_value(factor, first, &factor->low, problem) || !read_value(factor, last, &high, problem))
        return false;
    if (factor->low > high)
        return problem_input(problem, "the range must go from low to high");
    double width = high - factor->low, finest = FINEST_STEP * fmax(fabs(factor->low), fabs(high));
    if (!step)
        factor->step = suitable_step(factor, width > 0 ? width : 1, finest, samples);
    else if (!read_number(step, -AGENT_MAX_NUMBER, AGENT_MAX_NUMBER, factor->whole, &factor->step, problem))
        return problem_at(problem, "step");
    if (factor->step <= 0)
        return problem_input(problem, "the step must be above 0");
    factor->count = floor(width / factor->step + SLACK) + 1;
    return factor->whole || factor->step >= finest ||
           problem_input(problem,
                         "the step is too fine: it gives %.6g values, and neighbours would play alike",
                         factor->count);
}

static bool read_levels(Factor *factor, char *text, size_t samples, Problem *problem) {
    factor->step = 1;
    if (!text) {
        factor->count = (double)json_array_size(factor->labels);
        return factor->count > 0 ||
               problem_input(problem, "give its values, as in %s=LO..HI:STEP or %s=A,B,C", factor->name,
                             factor->name);
    }
    if (factor->kind == FACTOR_GAME && !factor->option && text[strspn(text, "0123456789+-.eE:, ")])
        return read_words(factor, text, problem);
    char *dots = strstr(text, "..");
    if (!dots && strchr(text, ':') && !factor->labels)
        return problem_input(problem, "write a range as LO..HI:STEP");
    if (!dots)
        return read_list(factor, text, problem);
    *dots = '\0';
    return dots[2] != '.' ? read_range(factor, text, dots + 2, samples, problem)
                          : problem_input(problem, "write a range with two dots, as in 0..0.5");
}

bool factor_init(Factor *factor, const Agent *agent, const char *text, size_t samples, Problem *problem) {
    *factor = (Factor){};
    char *name = memory_printf("%s", text), *levels = name;
    strsep(&levels, "=");
    bool read = find_target(factor, agent, name, problem) && read_levels(factor, levels, samples, problem);
    free(name);
    return read;
}

Factor factor_of_zero(const Term *term) {
    Factor factor = {.kind = FACTOR_WEIGHT, .term = term, .count = 1};
    name_factor(&factor, term->name);
    return factor;
}

void factor_destroy(Factor *factor) {
    free(factor->name);
    free(factor->list);
    json_decref(factor->labels);
}

double factor_level(const Factor *factor, double index) {
    if (factor->list)
        return factor->list[(size_t)index];
    /* The decimal that the user meant: 0.3 for 3 x 0.1, and 0 for -0.3 + 3 x 0.1. */
    double value = factor->low + index * factor->step;
    char decimal[32];
    snprintf(decimal, sizeof decimal, "%.12g", index > 0 && fabs(value) < SLACK * factor->step ? 0 : value);
    return strtod(decimal, nullptr);
}

json_t *factor_describe_value(const Factor *factor, double value) {
    return factor->labels  ? json_incref(json_array_get(factor->labels, (size_t)value))
           : factor->whole ? json_integer((json_int_t)value)
                           : json_real(value);
}

bool factor_apply(const Factor *factor, double value, AgentFile *file, Problem *problem) {
    /* A weight keeps its `fixed`, and its `tune` range unless the sweep goes beyond it. */
    const Term *term = factor->term;
    if (term && (!term->ranged || (value >= term->low && value <= term->high)))
        return agent_file_set_weight(file, factor->key, value, problem);
    json_t *described = factor_describe_value(factor, value);
    Phrase spelled = phrase_setting(described);
    json_decref(described);

    return agent_file_set(file, term ? "weights" : PREFIXES[factor->kind - FACTOR_SEARCH], factor->key,
                          spelled.text, problem);
}
