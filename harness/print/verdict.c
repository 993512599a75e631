#include "harness/print/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/summary/standing.h"

enum { MOST_LISTED = 6 };

/* Says the lead-in and "a, b and c.", unless there are none. Takes over `names`. */
static void say_list(const char *lead_in, json_t *names) {
    size_t count = json_array_size(names), listed = count > MOST_LISTED ? MOST_LISTED - 1 : count;
    char *text = memory_printf("%s", lead_in);
    for (size_t i = 0; i < listed; i++)
        text_append(&text, "%s%s",
                    i == 0           ? " "
                    : i + 1 == count ? " and "
                                     : ", ",
                    json_string_value(json_array_get(names, i)));
    if (listed < count)
        text_append(&text, " and %zu more", count - listed);
    if (count)
        table_say("%s.", text);
    free(text);
    json_decref(names);
}

static void say_sequential_tests(const json_t *pairings, const json_t *bounds, bool done) {
    double elo0 = json_figure_at(bounds, "elo0"), elo1 = json_figure_at(bounds, "elo1");
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        const char *a = json_text_at(pairing, "a"), *b = json_text_at(pairing, "b");
        double llr = json_figure_at(pairing, "llr");
        if (strcmp(json_text_at(pairing, "verdict"), "inconclusive") == 0)
            table_say("%s against %s: %s between %g and %g Elo (LLR %.2f).", a, b,
                      done ? "inconclusive" : "no verdict yet", elo0, elo1, llr);
        else
            table_say("%s %s against %s: its lead is nearer %g Elo than %g (%s, LLR %.2f).", a,
                      llr > 0 ? "passes the test" : "fails the test", b, llr > 0 ? elo1 : elo0,
                      llr > 0 ? elo0 : elo1, llr > 0 ? "H1" : "H0", llr);
    }
    table_say(
        "A test that stops early biases its own scores and intervals: trust the verdict, not the size.");
}

static void say_duel(const json_t *pairing) {
    const char *a = json_text_at(pairing, "a"), *b = json_text_at(pairing, "b");
    bool solo = pairing_is_solo(pairing);
    int edge = pairing_edge(pairing);
    Phrase figure = phrase_estimate(pairing, solo ? "lead" : "score", solo ? STYLE_POINTS : STYLE_PERCENT);

    if (!*b)
        table_say("%s averages %s points.", a, phrase_estimate(pairing, "mean_a", STYLE_POINTS).text);
    else if (edge)
        table_say("%s is clearly %s than %s: %s %s.", a, edge > 0 ? "stronger" : "weaker", b,
                  solo ? "its lead in points is" : "it scores", figure.text);
    else
        table_say("These games do not tell %s from %s: %s%s %s.", a, b, a,
                  solo ? "'s lead in points is" : " scores", figure.text);
}

/* For each agent that `a` met, whether it came out below, level or above. */
static void say_against_opponents(const json_t *pairings, const char *a) {
    static const char *const RELATIONS[] = {"clearly stronger than", "not clearly apart from",
                                            "clearly weaker than"};
    for (int edge = 1; edge >= -1; edge--) {
        json_t *names = json_array();
        for (size_t i = 0; i < json_array_size(pairings); i++) {
            const json_t *pairing = json_array_get(pairings, i);
            if (strcmp(json_text_at(pairing, "a"), a) == 0 && pairing_edge(pairing) == edge)
                json_array_append(names, json_object_get(pairing, "b"));
        }
        char *lead_in = memory_printf("%s is %s", a, RELATIONS[1 - edge]);
        say_list(lead_in, names);
        free(lead_in);
    }
}

static size_t count_clear_wins(const json_t *pairings, const char *agent) {
    size_t wins = 0;
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        int edge = pairing_edge(pairing);
        wins += edge && strcmp(json_text_at(pairing, edge > 0 ? "a" : "b"), agent) == 0;
    }
    return wins;
}

/* Agents stand in a strict order just when one clearly beats none, one beats one, one beats two, and
   so on. */
static void say_order(const json_t *pairings, const json_t *agents) {
    size_t count = json_array_size(agents), placed = 0;
    const char **order = memory_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const char *agent = json_string_value(json_array_get(agents, i));
        const char **place = &order[count - 1 - count_clear_wins(pairings, agent)];
        placed += !*place;
        *place = agent;
    }
    if (placed == count) {
        char *text = memory_printf("%s", order[0]);
        for (size_t i = 1; i < count; i++)
            text_append(&text, ", %s", order[i]);
        table_say("From strongest to weakest: %s. Each clearly beats all that follow it.", text);
        free(text);
    } else if (order[0]) {
        table_say("%s is the strongest: it clearly beats each of the others.", order[0]);
    } else {
        table_say("No agent clearly beats all the others.");
    }
    free(order);
}

static void say_close_pairings(const json_t *pairings) {
    json_t *close = json_array();
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        if (!pairing_edge(pairing))
            json_array_append_new(
                close, json_sprintf("%s v %s", json_text_at(pairing, "a"), json_text_at(pairing, "b")));
    }
    say_list("These games do not settle", close);
}

static void say_comparison(const json_t *pairings) {
    json_t *agents = pairings_agents(pairings);
    size_t count = json_array_size(agents);
    if (json_array_size(pairings) == 1) {
        say_duel(json_array_get(pairings, 0));
    } else if (json_array_size(pairings) == count * (count - 1) / 2) {
        say_order(pairings, agents);
        say_close_pairings(pairings);
    } else {
        for (size_t i = 0; i < count; i++)
            say_against_opponents(pairings, json_string_value(json_array_get(agents, i)));
    }
    json_decref(agents);
}

static void say_ablation(const json_t *ranking) {
    json_t *helpful = json_array(), *harmful = json_array(), *unclear = json_array();
    for (size_t i = 0; i < json_array_size(ranking); i++) {
        const json_t *entry = json_array_get(ranking, i);
        json_array_append(json_figure_at(entry, "worth_lo") > 0   ? helpful
                          : json_figure_at(entry, "worth_hi") < 0 ? harmful
                                                                  : unclear,
                          json_object_get(entry, "name"));
    }
    say_list("Weights that clearly help, the most valuable first:", helpful);
    say_list("Weights that clearly do harm:", harmful);
    say_list("These games show no clear effect of", unclear);
}

static void say_calibration(const json_t *summary, const json_t *levels) {
    size_t reached = 0, count = json_array_size(levels);
    for (size_t i = 0; i < count; i++)
        reached += json_is_true(json_object_get(json_array_get(levels, i), "reached"));
    table_say("Levels that scored within %g percentage points of their target on unused seeds: %zu of %zu.",
              100 * json_figure_at(summary, "tolerance"), reached, count);
}

/* Whoever stops a run may have been watching its score, so an unfinished one gets no verdict. */
void print_verdict(const json_t *summary) {
    const json_t *pairings = json_object_get(summary, "pairings"), *bounds = json_object_get(summary, "sprt"),
                 *ranking = json_object_get(summary, "ranking"), *levels = json_object_get(summary, "levels");
    bool done = strcmp(json_text_at(summary, "status"), "done") == 0;
    if (bounds)
        say_sequential_tests(pairings, bounds, done);
    else if (!done)
        table_say("No verdict yet: the run is not finished.");
    else if (ranking)
        say_ablation(ranking);
    else if (levels)
        say_calibration(summary, levels);
    else if (strcmp(json_text_at(summary, "command"), "compare") == 0)
        say_comparison(pairings);
    if (json_object_get(summary, "finding"))
        table_say("%s", json_text_at(summary, "finding"));
}
