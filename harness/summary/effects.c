/* The points share their seeds, so their errors are not independent. A level's sample is therefore one seed:
   the mean of what all of its points scored on it. */
#include "harness/summary/effects.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/summary/bins.h"

enum { MOST_LEVELS = 21, MOST_SAMPLED_LEVELS = 10, LEAST_SAMPLED_LEVELS = 2, SAMPLES_PER_LEVEL = 8 };

typedef struct {
    double total, count;
} Sum;

typedef struct {
    Bins bins;
    Sum *sums; /* by level, and then by seed */
} Effect;

typedef struct {
    int64_t agent, matches_per_seed, matches;
} Source;

typedef struct {
    const json_t *points;
    bool solo, sampled;
    size_t seeds, effect_count;
    Effect *effects;
    Source *sources; /* by point, which is also the number of its contest */
} Ledger;

static void add_match(void *context, const StoredMatch *match) {
    Ledger *ledger = context;
    if ((size_t)match->contest >= json_array_size(ledger->points))
        return;
    Source *source = &ledger->sources[match->contest];
    if (ledger->solo && match->solo_agent != source->agent)
        return;
    size_t seed = (size_t)(source->matches++ / source->matches_per_seed);
    for (size_t i = 0; i < ledger->effect_count && seed < ledger->seeds; i++) {
        Effect *effect = &ledger->effects[i];
        Sum *sum = &effect->sums[effect->bins.of_point[match->contest] * ledger->seeds + seed];
        sum->total += match->share;
        sum->count++;
    }
}

static Estimate estimate_over_seeds(const Ledger *ledger, const Sum *sums) {
    Mean mean = {};
    Tally tally = {};
    for (const Sum *sum = sums; sum != sums + ledger->seeds && sum->count > 0; sum++)
        if (ledger->solo)
            mean_add(&mean, sum->total / sum->count);
        else
            tally_add(&tally, sum->total / sum->count, 1, 1);
    return ledger->solo ? mean_estimate(&mean) : tally_score(&tally);
}

/* Among samples, it is also chance which values of the other factors a level has met. */
static Estimate widen(const Ledger *ledger, Estimate estimate, const Mean *across_points) {
    Estimate chance = mean_estimate(across_points);
    double low = estimate.value - hypot(estimate.value - estimate.low, chance.value - chance.low),
           high = estimate.value + hypot(estimate.high - estimate.value, chance.high - chance.value);
    return ledger->solo ? (Estimate){estimate.value, low, high}
                        : (Estimate){estimate.value, fmax(low, 0), fmin(high, 1)};
}

static json_t *describe_level(const Ledger *ledger, const Effect *effect, size_t level) {
    const char *key = pairing_objective(json_array_get(ledger->points, 0));
    Mean across_points = {};
    bool repeats = true;
    for (size_t i = 0; i < json_array_size(ledger->points); i++) {
        const json_t *point = json_array_get(ledger->points, i);
        if (effect->bins.of_point[i] != level || isnan(json_figure_at(point, key)))
            continue;
        mean_add(&across_points, json_figure_at(point, key));
        repeats &= json_is_true(json_object_get(point, "seed_has_no_effect"));
    }
    Estimate estimate = estimate_over_seeds(ledger, &effect->sums[level * ledger->seeds]);
    if (repeats)
        estimate = (Estimate){across_points.count ? estimate.value : NAN, NAN, NAN};
    else if (ledger->sampled)
        estimate = widen(ledger, estimate, &across_points);
    json_t *described = json_pack("{sOsI}", "value", json_array_get(effect->bins.values, level), "points",
                                  (json_int_t)across_points.count);
    standing_describe_estimate(described, key, estimate);
    return described;
}

static void ledger_init(Ledger *ledger, const json_t *summary, const Sheet *sheet) {
    const json_t *factors = json_object_get(summary, "factors"), *points = json_object_get(summary, "points");
    size_t count = json_array_size(points);
    *ledger = (Ledger){.points = points,
                       .solo = pairing_is_solo(json_array_get(points, 0)),
                       .sampled = strcmp(json_text_at(summary, "design"), "samples") == 0,
                       .effect_count = json_array_size(factors),
                       .effects = memory_zeroed(json_array_size(factors), sizeof(Effect)),
                       .sources = memory_zeroed(count, sizeof(Source))};
    for (size_t i = 0; i < count; i++) {
        const SheetLine *line = &sheet->lines[i];
        ledger->sources[i] = (Source){.agent = line->a, .matches_per_seed = line->standing.matches_per_seed};
        ledger->seeds =
            most(ledger->seeds, (size_t)(standing_games(&line->standing) / line->standing.matches_per_seed));
    }
    size_t levels = ledger->sampled
                        ? clamp(count / SAMPLES_PER_LEVEL, LEAST_SAMPLED_LEVELS, MOST_SAMPLED_LEVELS)
                        : MOST_LEVELS;
    for (size_t i = 0; i < ledger->effect_count; i++) {
        Effect *effect = &ledger->effects[i];
        effect->bins = bins_of(json_array_get(factors, i), points, levels);
        effect->sums = memory_zeroed(effect->bins.count * ledger->seeds, sizeof(Sum));
    }
}

static void ledger_destroy(Ledger *ledger) {
    for (size_t i = 0; i < ledger->effect_count; i++) {
        bins_destroy(&ledger->effects[i].bins);
        free(ledger->effects[i].sums);
    }
    free(ledger->effects);
    free(ledger->sources);
}

bool effects_describe(json_t *summary, const Sheet *sheet, Database *database, Problem *problem) {
    const json_t *factors = json_object_get(summary, "factors");
    if (json_array_size(factors) < 2 || strcmp(json_text_at(summary, "design"), "ablation") == 0)
        return true;
    Ledger ledger;
    ledger_init(&ledger, summary, sheet);
    MatchRange range = {.run = json_whole_at(summary, "run"), .end = sheet->matches};
    bool read = query_matches(database, range, add_match, &ledger, problem);
    json_t *effects = json_array();
    for (size_t i = 0; read && i < ledger.effect_count; i++) {
        json_t *levels = json_array();
        for (size_t level = 0; level < ledger.effects[i].bins.count; level++)
            json_array_append_new(levels, describe_level(&ledger, &ledger.effects[i], level));
        json_array_append_new(
            effects,
            json_pack("{ssso}", "name", json_text_at(json_array_get(factors, i), "name"), "levels", levels));
    }
    json_object_set_new(summary, "effects", effects);
    ledger_destroy(&ledger);
    return read;
}
