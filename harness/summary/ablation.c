#include "harness/summary/ablation.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/summary/standing.h"

typedef struct {
    size_t point;
    double without; /* what the agent made without the weight */
} Place;

static int by_worth(const void *a, const void *b) {
    const Place *first = a, *second = b;
    int order = (first->without > second->without) - (first->without < second->without);
    return order ? order : (first->point > second->point) - (first->point < second->point);
}

static Estimate estimate_at(const json_t *pairing, const char *key) {
    return (Estimate){json_figure_at(pairing, key), json_figure_end(pairing, key, "_lo"),
                      json_figure_end(pairing, key, "_hi")};
}

static Estimate elo_at(const json_t *pairing) {
    Estimate score = estimate_at(pairing, "score");
    return (Estimate){elo_of_score(score.value), elo_of_score(score.low), elo_of_score(score.high)};
}

/* The doubts add in squares (Newcombe's interval), which shared seeds only make cautious. Where one side took
   every point, there is no figure, and at most one end. */
static Estimate difference(Estimate a, Estimate b) {
    double value = a.value - b.value;
    if (!isfinite(value))
        return (Estimate){value, a.low - b.high, a.high - b.low};
    return (Estimate){value, value - hypot(a.value - a.low, b.high - b.value),
                      value + hypot(a.high - a.value, b.value - b.low)};
}

/* With no baseline, the points played the whole agent itself. */
static Estimate worth_of(const json_t *summary, const json_t *point) {
    const json_t *baseline = json_object_get(summary, "baseline");
    Estimate whole = baseline ? elo_at(baseline) : (Estimate){};
    return difference(whole, pairing_is_solo(point) ? estimate_at(point, "lead") : elo_at(point));
}

void ablation_describe(json_t *summary) {
    if (strcmp(json_text_at(summary, "design"), "ablation") != 0)
        return;
    const json_t *points = json_object_get(summary, "points"), *factors = json_object_get(summary, "factors");
    Place *places = memory_zeroed(json_array_size(points), sizeof *places);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        if (json_whole_at(point, "games"))
            places[count++] = (Place){i, json_figure_at(point, pairing_objective(point))};
    }
    qsort(places, count, sizeof *places, by_worth);
    json_t *ranking = json_array();
    for (const Place *place = places; place != places + count; place++) {
        const json_t *factor = json_array_get(factors, place->point);
        json_t *entry = json_pack("{sssfsI}", "name", json_text_at(factor, "name"), "weight",
                                  json_figure_at(factor, "start"), "point", (json_int_t)place->point);
        standing_describe_estimate(entry, "worth", worth_of(summary, json_array_get(points, place->point)));
        json_array_append_new(ranking, entry);
    }
    json_object_set_new(summary, "ranking", ranking);
    free(places);
}
