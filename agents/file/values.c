#include "agents/file/values.h"

#include "games/base/bounds.h"
#include "games/base/names.h"
#include "games/base/number.h"

/* "==" is first so that it is the suggestion for "=". */
static const struct {
    const char *name;
    Comparison comparison;
} COMPARISONS[] = {
    {"==", EQUAL},         {"!=", NOT_EQUAL}, {"<", LESS},
    {"<=", LESS_OR_EQUAL}, {">", GREATER},    {">=", GREATER_OR_EQUAL},
};

static bool expected(const Words *words, const char *what, Problem *problem) {
    if (!*words->next)
        return problem_input(problem, "expected %s at the end of the line", what);
    return problem_input(problem, "expected %s, not '%.200s'", what, words->next);
}

static bool take_number(Words *words, double *number, Problem *problem) {
    return number_parse_within(words_take(words), -AGENT_MAX_NUMBER, AGENT_MAX_NUMBER, number, problem);
}

static bool take_float(Words *words, float *value, Problem *problem) {
    double number = 0;
    if (!take_number(words, &number, problem))
        return false;
    *value = (float)number;
    return true;
}

static bool take_range(Words *words, Term *term, Problem *problem) {
    if (!take_number(words, &term->low, problem))
        return false;
    if (!words_accept(words, ".."))
        return expected(words, "'..' (as in 'tune -100..0')", problem);
    if (!take_number(words, &term->high, problem))
        return false;
    if (term->low >= term->high)
        return problem_input(problem, "the range %g..%g must go from low to high", term->low, term->high);
    /* Weights are written to a float's precision, so one at the end of its range may be a hair beyond it. */
    if ((float)term->weight < (float)term->low || (float)term->weight > (float)term->high)
        return problem_input(problem, "the weight %.9g is outside its own range %.9g..%.9g", term->weight,
                             term->low, term->high);
    term->weight = clamp(term->weight, term->low, term->high);
    term->ranged = true;
    return true;
}

bool weight_parse(Words *words, Term *term, Problem *problem) {
    if (!take_number(words, &term->weight, problem))
        return false;
    term->weighted = true;
    if (words_accept(words, "fixed"))
        term->fixed = true;
    else if (!words_accept(words, "tune"))
        return !*words->next || expected(words, "'fixed' or 'tune LOW..HIGH' after the weight", problem);
    else if (*words->next && !take_range(words, term, problem))
        return false;
    return !*words->next || expected(words, "the end of the line", problem);
}

bool curve_parse(Words *words, Curve *curve, Problem *problem) {
    for (uint32_t i = 0; *words->next; curve->count = ++i) {
        if (i == AGENT_MAX_CURVE_POINTS)
            return problem_input(problem, "the curve has more points than the limit of %d",
                                 AGENT_MAX_CURVE_POINTS);
        if (!take_float(words, &curve->x[i], problem))
            return false;
        if (!words_accept(words, ":"))
            return expected(words, "':' (a curve is X:Y points, as in '0:0 30:10')", problem);
        if (!take_float(words, &curve->y[i], problem))
            return false;
        if (i > 0 && curve->x[i] <= curve->x[i - 1])
            return problem_input(problem,
                                 "a curve's points must go from left to right, but %g comes after %g",
                                 (double)curve->x[i], (double)curve->x[i - 1]);
    }
    return curve->count >= 2 || problem_input(problem, "a curve needs two points or more, as in '0:0 30:10'");
}

static bool take_feature(Words *words, const Agent *agent, Test *test, Problem *problem) {
    if (!*words->next)
        return expected(words, "a feature", problem);
    int found =
        names_require(NAMES_OF(agent->features, agent->feature_count), "feature", words_take(words), problem);
    test->feature = (uint32_t)found;
    return found >= 0;
}

static bool take_comparison(Words *words, Test *test, Problem *problem) {
    if (!*words->next)
        return expected(words, "a comparison such as '> 0'", problem);
    int found =
        names_require(NAMES_OF(COMPARISONS, COUNT_OF(COMPARISONS)), "comparison", words_take(words), problem);
    if (found >= 0)
        test->comparison = COMPARISONS[found].comparison;
    return found >= 0;
}

/* A number, or a label of the feature. A word that is neither is reported as a wrong label, if it has any. */
static bool take_value(Words *words, const Feature *feature, Test *test, Problem *problem) {
    Names labels = names_of_list(feature->labels);
    double number = 0;
    if (labels.count == 0 || !*words->next ||
        (names_find(labels, words->next) < 0 && number_parse(words->next, &number, problem)))
        return take_float(words, &test->value, problem);
    int found = names_require(labels, feature->name, words_take(words), problem);
    test->value = (float)found;
    return found >= 0;
}

static bool take_tests(Words *words, const Agent *agent, Test *tests, uint32_t *count, Problem *problem) {
    do {
        if (*count == AGENT_MAX_TESTS)
            return problem_input(problem, "'and' joins more tests than the limit of %d", AGENT_MAX_TESTS);
        if (words_accept(words, "lowest") || words_accept(words, "highest"))
            return problem_input(problem, "'lowest' and 'highest' stand alone after 'keep'; to narrow the "
                                          "moves first, put the other tests under [filters]");
        Test *test = &tests[(*count)++];
        if (!take_feature(words, agent, test, problem) || !take_comparison(words, test, problem) ||
            !take_value(words, agent->features[test->feature].feature, test, problem))
            return false;
    } while (words_accept(words, "and"));
    return true;
}

static bool take_condition(Words *words, const Agent *agent, Rule *rule, Problem *problem) {
    if (!take_tests(words, agent, rule->when, &rule->when_count, problem))
        return false;
    for (uint32_t i = 0; i < rule->when_count; i++) {
        const Feature *feature = agent->features[rule->when[i].feature].feature;
        if (feature->scope != SCOPE_DECISION)
            return problem_input(
                problem,
                "'when' takes features of the decision as a whole, but '%s' differs from move to "
                "move; test it after 'keep'",
                feature->name);
    }
    return true;
}

bool rule_parse(Words *words, const Agent *agent, Rule *rule, Problem *problem) {
    if (words_accept(words, "when") && !take_condition(words, agent, rule, problem))
        return false;
    if (!words_accept(words, "keep"))
        return expected(words, rule->when_count ? "'and' or 'keep'" : "'when' or 'keep'", problem);
    bool lowest = words_accept(words, "lowest");
    if (lowest || words_accept(words, "highest")) {
        rule->keep_count = 1;
        rule->keep[0].comparison = lowest ? LOWEST : HIGHEST;
        return take_feature(words, agent, &rule->keep[0], problem) &&
               (!*words->next || expected(words, "the end of the line", problem));
    }
    return take_tests(words, agent, rule->keep, &rule->keep_count, problem) &&
           (!*words->next || expected(words, "'and' or the end of the line", problem));
}
