#include "harness/tune/verdict.h"

#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/stats/estimate.h"
#include "harness/summary/standing.h"

const char *const verdict_names[] = {"unchecked", "gain", "unclear", "worse"};

/* Against an opponent that wins or loses all but this share of the points, the odd game is mostly luck. */
static constexpr double ONE_SIDED = 0.02;

/* A lead in score or in points, and the ends of its interval. Where the seed has no effect there is no
   interval, and the lead is exact. */
typedef Estimate Lead;

/* How far a figure may lie from its estimate, toward one end. */
static double doubt_of(const json_t *pairing, const char *key, const char *end) {
    double doubt = fabs(json_figure_end(pairing, key, end) - json_figure_at(pairing, key));
    return json_is_true(json_object_get(pairing, "seed_has_no_effect")) ? 0 : isnan(doubt) ? INFINITY : doubt;
}

static Lead lead_over_start(const json_t *check) {
    const char *key = pairing_is_solo(check) ? "lead" : "score";
    double value = json_figure_at(check, key) - (pairing_is_solo(check) ? 0 : 0.5);
    return (Lead){value, value - doubt_of(check, key, "_lo"), value + doubt_of(check, key, "_hi")};
}

/* Means over the opponents. */
typedef struct {
    double tuned_score, start_score;
    Lead lead;
} Opposition;

/* Against one opponent, the two's doubts add in squares (Newcombe's interval for a difference), and shared
   seeds only make that cautious. Across opponents they add in full: a seed that suits an agent suits it
   against them all, so more opponents on the same seeds may be no more evidence than one. */
static Opposition opposition_of(const json_t *pairings) {
    double opponents = (double)(json_array_size(pairings) - 1) / 2, lead = 0, below = 0, above = 0;
    Opposition opposition = {};
    for (size_t i = 1; i < json_array_size(pairings); i += 2) {
        const json_t *tuned = json_array_get(pairings, i), *start = json_array_get(pairings, i + 1);
        opposition.tuned_score += json_figure_at(tuned, "score") / opponents;
        opposition.start_score += json_figure_at(start, "score") / opponents;
        lead += (json_figure_at(tuned, "score") - json_figure_at(start, "score")) / opponents;
        below += hypot(doubt_of(tuned, "score", "_lo"), doubt_of(start, "score", "_hi")) / opponents;
        above += hypot(doubt_of(tuned, "score", "_hi"), doubt_of(start, "score", "_lo")) / opponents;
    }
    opposition.lead = (Lead){lead, lead - below, lead + above};
    return opposition;
}

/* Whether every opponent is far too strong, or far too weak, for both of them. */
static bool are_one_sided(const json_t *pairings) {
    for (size_t i = 1; i < json_array_size(pairings); i += 2) {
        double tuned = json_figure_at(json_array_get(pairings, i), "score"),
               start = json_figure_at(json_array_get(pairings, i + 1), "score");
        if (fmax(tuned, start) > ONE_SIDED && fmin(tuned, start) < 1 - ONE_SIDED)
            return false;
    }
    return true;
}

static char *describe_opposition(const json_t *check, Opposition opposition) {
    return memory_printf("%s scores %s against the opposition, where %s scores %s", json_text_at(check, "a"),
                         phrase_number(opposition.tuned_score, STYLE_PERCENT).text, json_text_at(check, "b"),
                         phrase_number(opposition.start_score, STYLE_PERCENT).text);
}

static char *describe_meeting(const json_t *check) {
    const char *tuned = json_text_at(check, "a"), *start = json_text_at(check, "b");
    if (pairing_is_solo(check))
        return memory_printf("%s leads %s by %s points", tuned, start,
                             phrase_estimate(check, "lead", STYLE_POINTS).text);
    return memory_printf("%s scores %s against %s", tuned,
                         phrase_estimate(check, "score", STYLE_PERCENT).text, start);
}

Verdict verdict_reach(Run *run, const json_t *pairings) {
    static const char *const OPENINGS[] = {
        [VERDICT_GAIN] = "A gain", [VERDICT_UNCLEAR] = "No clear gain", [VERDICT_WORSE] = "No gain"};
    static const char *const ENDINGS[] = {[VERDICT_GAIN] = "",
                                          [VERDICT_UNCLEAR] = " That could be luck.",
                                          [VERDICT_WORSE] = " The weights are kept as they were."};
    const json_t *check = json_array_get(pairings, 0);

    /* The opponents are what the user asked about, unless they cannot tell the two apart, as when they win
       nearly every game. */
    Opposition opposition = opposition_of(pairings);
    Lead lead = opposition.lead;
    bool by_opponents = lead.low > 0 || lead.high < 0 || (lead.value != 0 && !are_one_sided(pairings));
    bool passes_them_over = !by_opponents && json_array_size(pairings) > 1;
    if (!by_opponents)
        lead = lead_over_start(check);
    Verdict verdict = lead.low > 0 ? VERDICT_GAIN : lead.value >= 0 ? VERDICT_UNCLEAR : VERDICT_WORSE;

    char *evidence = by_opponents ? describe_opposition(check, opposition) : describe_meeting(check);
    json_object_set_new(run->details, "finding",
                        json_sprintf("%s: on unused seeds, %s.%s%s", OPENINGS[verdict], evidence,
                                     ENDINGS[verdict],
                                     passes_them_over ? " The opposition did not tell the two apart." : ""));
    free(evidence);
    return verdict;
}
