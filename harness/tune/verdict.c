#include "harness/tune/verdict.h"

#include "harness/output/json.h"
#include "harness/print/phrase.h"
#include "harness/stats/estimate.h"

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
    const char *key = json_object_get(check, "lead") ? "lead" : "score";
    double value = json_figure_at(check, key) - (json_object_get(check, "lead") ? 0 : 0.5);
    return (Lead){value, value - doubt_of(check, key, "_lo"), value + doubt_of(check, key, "_hi")};
}

/* The doubts add in squares (Newcombe's interval for a difference). Shared seeds only make that cautious. */
static Lead lead_against_opponents(const json_t *pairings, double *tuned_score) {
    double opponents = (double)(json_array_size(pairings) - 1) / 2, lead = 0, below = 0, above = 0;
    for (size_t i = 1; i < json_array_size(pairings); i += 2) {
        const json_t *tuned = json_array_get(pairings, i), *start = json_array_get(pairings, i + 1);
        *tuned_score += json_figure_at(tuned, "score") / opponents;
        lead += (json_figure_at(tuned, "score") - json_figure_at(start, "score")) / opponents;
        below =
            hypot(below, hypot(doubt_of(tuned, "score", "_lo"), doubt_of(start, "score", "_hi")) / opponents);
        above =
            hypot(above, hypot(doubt_of(tuned, "score", "_hi"), doubt_of(start, "score", "_lo")) / opponents);
    }
    return (Lead){lead, lead - below, lead + above};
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

Verdict verdict_reach(Run *run, const json_t *pairings) {
    static const char *const OPENINGS[] = {
        [VERDICT_GAIN] = "A gain", [VERDICT_UNCLEAR] = "No clear gain", [VERDICT_WORSE] = "No gain"};
    static const char *const ENDINGS[] = {[VERDICT_GAIN] = "",
                                          [VERDICT_UNCLEAR] = " That could be luck.",
                                          [VERDICT_WORSE] = " The weights are kept as they were."};
    const json_t *check = json_array_get(pairings, 0);
    const char *tuned = json_text_at(check, "a"), *start = json_text_at(check, "b");

    /* The opponents are what the user asked about, unless they cannot tell the two apart, as when they win
       nearly every game. */
    double tuned_score = 0;
    Lead lead = lead_against_opponents(pairings, &tuned_score);
    bool by_opponents = lead.low > 0 || lead.high < 0 || (lead.value != 0 && !are_one_sided(pairings));
    if (!by_opponents)
        lead = lead_over_start(check);
    Verdict verdict = lead.low > 0 ? VERDICT_GAIN : lead.value >= 0 ? VERDICT_UNCLEAR : VERDICT_WORSE;

    json_t *evidence = by_opponents
                           ? json_sprintf("%s scores %.1f%% against the opposition, where %s scores %.1f%%",
                                          tuned, 100 * tuned_score, start, 100 * (tuned_score - lead.value))
                       : json_object_get(check, "lead")
                           ? json_sprintf("%s leads %s by %s points", tuned, start,
                                          phrase_estimate(check, "lead", STYLE_POINTS).text)
                           : json_sprintf("%s scores %s against %s", tuned,
                                          phrase_estimate(check, "score", STYLE_PERCENT).text, start);
    json_object_set_new(run->details, "finding",
                        json_sprintf("%s: on unused seeds, %s.%s", OPENINGS[verdict],
                                     json_string_value(evidence), ENDINGS[verdict]));
    json_decref(evidence);
    return verdict;
}
