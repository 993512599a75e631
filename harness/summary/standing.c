#include "harness/summary/standing.h"

#include <stdio.h>

#include "harness/output/json.h"

/* Fewer repeats than this could be chance. */
enum { EVIDENT_REPEATS = 4 };

static void add_share(Standing *standing, double share) {
    standing->wins += share > 0.5;
    standing->draws += share == 0.5;
    standing->losses += share < 0.5;
    standing->open_total += share;
    if (++standing->open_matches < standing->matches_per_seed)
        return;
    tally_add(&standing->tally, standing->open_total / standing->open_matches, standing->open_matches, 1);
    standing->open_matches = 0;
    standing->open_total = 0;
}

void sameness_add(Sameness *sameness, const StoredMatch *match) {
    sameness->lacks_hash |= !match->has_hash;
    for (int32_t i = 0; i < sameness->first_count; i++)
        if (sameness->firsts[i].seating == match->seating) {
            sameness->repeats++;
            sameness->varies |=
                sameness->firsts[i].hash != match->hash || sameness->firsts[i].share != match->share;
            return;
        }
    if (sameness->first_count < (int32_t)COUNT_OF(sameness->firsts))
        sameness->firsts[sameness->first_count++] =
            (struct FirstMatch){match->seating, match->hash, match->share};
}

void standing_add_match(Standing *standing, const StoredMatch *match) {
    add_share(standing, match->share);
    sameness_add(&standing->sameness, match);
}

void standing_add_solo(Standing *standing, const double *a, const double *b) {
    mean_add(&standing->points_a, *a);
    if (!b)
        return;
    mean_add(&standing->points_b, *b);
    mean_add(&standing->lead, *a - *b);
    add_share(standing, ((*a > *b) + (*a >= *b)) / 2.0);
}

int64_t standing_games(const Standing *standing) {
    return standing->seats == 1 ? standing->points_a.count : standing->tally.games;
}

double standing_objective(const Standing *standing) {
    return standing->seats == 1 ? standing->points_a.value : tally_score(&standing->tally).value;
}

static bool only_repeats(const Standing *standing) {
    return !standing->sameness.varies && standing->sameness.repeats >= EVIDENT_REPEATS;
}

bool standing_ignores_seed(const Standing *standing) {
    return only_repeats(standing) && !standing->sameness.lacks_hash;
}

void standing_describe_estimate(json_t *object, const char *key, Estimate estimate) {
    char name[64];
    json_object_set_new(object, key, json_figure(estimate.value));
    snprintf(name, sizeof name, "%s_lo", key);
    json_object_set_new(object, name, json_figure(estimate.low));
    snprintf(name, sizeof name, "%s_hi", key);
    json_object_set_new(object, name, json_figure(estimate.high));
}

/* Leaves out a figure that no game stands behind, and an interval that would mislead. */
static void describe(const Standing *standing, json_t *pairing, const char *key, Estimate estimate,
                     int64_t count) {
    if (count == 0 || standing_ignores_seed(standing))
        estimate = (Estimate){.value = count ? estimate.value : NAN, .low = NAN, .high = NAN};
    standing_describe_estimate(pairing, key, estimate);
}

void standing_describe(const Standing *standing, json_t *pairing) {
    const Tally *tally = &standing->tally;
    bool solo = standing->seats == 1, sampled = tally->samples > 0 && !standing_ignores_seed(standing);
    json_object_set_new(pairing, "games", json_integer(standing_games(standing)));
    json_object_set_new(pairing, "wins", json_integer(standing->wins));
    json_object_set_new(pairing, "draws", json_integer(standing->draws));
    json_object_set_new(pairing, "losses", json_integer(standing->losses));
    describe(standing, pairing, "score", tally_score(tally), tally->samples);
    describe(standing, pairing, "elo", tally_elo(tally), tally->samples);
    double superiority = !sampled ? NAN : solo ? mean_superiority(&standing->lead) : tally_superiority(tally);
    json_object_set_new(pairing, "los", json_figure(superiority));
    json_object_set_new(pairing, "seed_has_no_effect", json_boolean(standing_ignores_seed(standing)));
    if (standing->sameness.lacks_hash)
        json_object_set_new(pairing, "seed_may_have_no_effect", json_boolean(only_repeats(standing)));
    if (solo) {
        describe(standing, pairing, "mean_a", mean_estimate(&standing->points_a), standing->points_a.count);
        describe(standing, pairing, "mean_b", mean_estimate(&standing->points_b), standing->points_b.count);
        describe(standing, pairing, "lead", mean_lead(&standing->lead), standing->lead.count);
    }
    if (standing->seats == 2 && standing->matches_per_seed == 2) {
        json_t *pairs = json_array();
        for (int quarters = 0; quarters < TALLY_QUARTERS; quarters++)
            json_array_append_new(pairs, json_integer(tally_pairs(tally, quarters)));
        json_object_set_new(pairing, "pairs", pairs);
    }
}

int pairing_edge(const json_t *pairing) {
    const char *key = pairing_is_solo(pairing) ? "lead" : "score";
    double even = pairing_is_solo(pairing) ? 0 : 0.5;
    return (json_figure_end(pairing, key, "_lo") > even) - (json_figure_end(pairing, key, "_hi") < even);
}

json_t *pairings_agents(const json_t *pairings) {
    json_t *agents = json_array();
    for (size_t i = 0; i < 2 * json_array_size(pairings); i++) {
        json_t *name = json_object_get(json_array_get(pairings, i / 2), i % 2 ? "b" : "a");
        size_t place = 0;
        while (place < json_array_size(agents) && !json_equal(json_array_get(agents, place), name))
            place++;
        if (place == json_array_size(agents) && json_is_string(name))
            json_array_append(agents, name);
    }
    return agents;
}
