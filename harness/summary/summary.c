#include "harness/summary/summary.h"

#include <stdlib.h>

#include "db/distinct.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "harness/output/json.h"
#include "harness/run/run.h"
#include "harness/stats/ratings.h"
#include "harness/stats/sprt.h"
#include "harness/summary/ablation.h"
#include "harness/summary/effects.h"
#include "harness/summary/endings.h"
#include "harness/summary/people.h"
#include "harness/summary/standing.h"

/* What an agent scored in a solo game, seed by seed. */
typedef struct {
    double *points;
    size_t count, room;
    Standing hashes;
} SoloScores;

typedef struct {
    Role role;
    size_t a, b;
    bool has_b;
    Standing standing;
} Entry;

typedef struct {
    json_t *summary, *agents, *contests;
    Entry *entries;            /* by contest */
    SoloScores (*solo)[ROLES]; /* by agent */
    int64_t *distinct;         /* by contest */
    int64_t hashes;
    Endings endings;
} Sheet;

static void add_match(void *context, const StoredMatch *match) {
    Sheet *sheet = context;
    Entry *entry = &sheet->entries[match->contest];
    sheet->hashes += match->has_hash;
    endings_add(&sheet->endings, match);
    if (entry->standing.seats > 1) {
        standing_add_match(&entry->standing, match);
        return;
    }
    SoloScores *scores = &sheet->solo[match->solo_agent][entry->role];
    if (scores->count == scores->room)
        scores->points = memory_resize(scores->points, scores->room = 2 * scores->room + 64, sizeof(double));
    scores->points[scores->count++] = match->share;
    standing_add_hash(&scores->hashes, match);
}

/* Agents of one role play the same seeds in the same order. */
static void pair_solo_scores(const Sheet *sheet, Entry *entry) {
    const SoloScores *a = &sheet->solo[entry->a][entry->role];
    const SoloScores *b = entry->has_b ? &sheet->solo[entry->b][entry->role] : a;
    for (size_t seed = 0; seed < a->count && seed < b->count; seed++)
        standing_add_solo(&entry->standing, &a->points[seed], entry->has_b ? &b->points[seed] : NULL);
    entry->standing.varies = a->hashes.varies || b->hashes.varies;
    entry->standing.lacks_hash = a->hashes.lacks_hash;
    entry->standing.repeats = a->hashes.repeats;
}

static bool add_up(Sheet *sheet, Database *database, int64_t run, Problem *problem) {
    size_t count = json_array_size(sheet->contests);
    sheet->entries = memory_zeroed(count, sizeof *sheet->entries);
    sheet->distinct = memory_zeroed(count, sizeof *sheet->distinct);
    sheet->solo = memory_zeroed(json_array_size(sheet->agents), sizeof *sheet->solo);
    for (size_t i = 0; i < count; i++) {
        const json_t *contest = json_array_get(sheet->contests, i);
        int role = names_require(names_of_list(role_names), "role", json_text_at(contest, "role"), problem);
        if (role < 0)
            return problem_at(problem, "%s", database->path);
        sheet->entries[i] =
            (Entry){.role = (Role)role,
                    .a = (size_t)json_whole_at(contest, "a"),
                    .b = (size_t)json_whole_at(contest, "b"),
                    .has_b = json_is_integer(json_object_get(contest, "b")),
                    .standing.seats = (int32_t)json_whole_at(contest, "seats"),
                    .standing.matches_per_seed = (int32_t)json_whole_at(contest, "matches_per_seed")};
    }
    if (!query_matches(database, run, add_match, sheet, problem) ||
        !distinct_count(database, run, sheet->hashes, sheet->distinct, problem))
        return false;
    for (size_t i = 0; i < count; i++)
        if (sheet->entries[i].standing.seats == 1)
            pair_solo_scores(sheet, &sheet->entries[i]);
    return true;
}

static json_t *describe_pairing(const Sheet *sheet, size_t index) {
    const Entry *entry = &sheet->entries[index];
    const json_t *contest = json_array_get(sheet->contests, index),
                 *bounds = json_object_get(sheet->summary, "sprt");
    json_t *pairing = json_pack("{sOsO?}", "a", json_array_get(sheet->agents, entry->a), "b",
                                entry->has_b ? json_array_get(sheet->agents, entry->b) : NULL);
    standing_describe(&entry->standing, pairing);
    int64_t distinct = sheet->distinct[index];
    json_object_set_new(pairing, "distinct_games", distinct ? json_integer(distinct) : json_null());
    if (json_object_size(json_object_get(contest, "point")))
        json_object_set(pairing, "values", json_object_get(contest, "point"));
    if (bounds) {
        double llr =
            sprt_llr(&entry->standing.tally, json_figure_at(bounds, "elo0"), json_figure_at(bounds, "elo1"));
        SprtVerdict verdict = standing_ignores_seed(&entry->standing) ? SPRT_INCONCLUSIVE : sprt_verdict(llr);
        json_object_set_new(pairing, "llr", json_figure(llr));
        json_object_set_new(pairing, "verdict", json_string(sprt_verdict_name(verdict)));
    }
    return pairing;
}

static void describe_contests(const Sheet *sheet) {
    static const char *const LISTS[ROLES] = {
        [ROLE_PAIRING] = "pairings", [ROLE_CURVE] = "curve",       [ROLE_CHECK] = "pairings",
        [ROLE_POINT] = "points",     [ROLE_BASELINE] = "pairings", [ROLE_PROBE] = "probes"};
    json_object_set_new(sheet->summary, "pairings", json_array());
    for (size_t i = 0; i < json_array_size(sheet->contests); i++) {
        Role role = sheet->entries[i].role;
        if (!LISTS[role])
            continue;
        json_t *pairing = describe_pairing(sheet, i);
        if (!json_object_get(sheet->summary, LISTS[role]))
            json_object_set_new(sheet->summary, LISTS[role], json_array());
        if (role == ROLE_CHECK && !json_is_object(json_object_get(sheet->summary, "check")))
            json_object_set(sheet->summary, "check", pairing);
        if (role == ROLE_BASELINE)
            json_object_set(sheet->summary, "baseline", pairing);
        json_array_append_new(json_object_get(sheet->summary, LISTS[role]), pairing);
    }
}

/* A calibration's level names its agent, and takes the figures of that agent's check. */
static void describe_levels(const json_t *summary) {
    const json_t *levels = json_object_get(summary, "levels"), *checks = json_object_get(summary, "pairings");
    for (size_t i = 0; i < json_array_size(levels); i++)
        for (size_t j = 0; j < json_array_size(checks); j++) {
            json_t *level = json_array_get(levels, i), *check = json_array_get(checks, j);
            if (json_equal(json_object_get(level, "a"), json_object_get(check, "a")))
                json_object_update(level, check);
        }
}

/* Those of a comparison, whose agents are few enough to rate. */
static json_t *describe_ratings(const Sheet *sheet) {
    size_t count = 0, agents = json_array_size(sheet->agents);
    RatedPairing *pairings = memory_zeroed(json_array_size(sheet->contests), sizeof *pairings);
    bool sampled = true;
    for (size_t i = 0; i < json_array_size(sheet->contests); i++) {
        const Entry *entry = &sheet->entries[i];
        if (entry->role == ROLE_PAIRING && entry->standing.tally.samples > 0) {
            pairings[count++] = (RatedPairing){.a = entry->a, .b = entry->b, .tally = &entry->standing.tally};
            sampled &= !standing_ignores_seed(&entry->standing);
        }
    }
    json_t *list = json_array();
    Rating ratings[RATINGS_MAX_AGENTS];
    if (count)
        ratings_fit(pairings, count, agents, ratings);
    for (size_t i = 0; count && i < agents; i++) {
        json_t *rating = json_pack("{sOsI}", "agent", json_array_get(sheet->agents, i), "group",
                                   (json_int_t)ratings[i].group);
        Estimate elo = {ratings[i].kind == RATING_FINITE ? ratings[i].elo.value : NAN, NAN, NAN};
        if (sampled)
            elo = (Estimate){elo.value, ratings[i].elo.low, ratings[i].elo.high};
        standing_describe_estimate(rating, "elo", elo);
        json_array_append_new(list, rating);
    }
    free(pairings);
    return list;
}

static bool fill_sheet(Sheet *sheet, Database *database, int64_t run, Problem *problem) {
    json_t *checkpoints = NULL;
    if (!query_find_run(database, &run, problem) ||
        !(sheet->summary = json_from_text(query_run(database, run, problem), problem)) ||
        !(sheet->agents = json_from_text(query_agents(database, run, problem), problem)) ||
        !(sheet->contests = json_from_text(query_contests(database, run, problem), problem)) ||
        !add_up(sheet, database, run, problem) ||
        !(checkpoints = json_from_text(query_checkpoints(database, run, problem), problem)))
        return false;
    json_object_update(sheet->summary, json_object_get(sheet->summary, "details"));
    json_object_del(sheet->summary, "details");
    describe_contests(sheet);
    json_object_set_new(sheet->summary, "ratings", describe_ratings(sheet));
    json_object_set_new(sheet->summary, "endings", endings_describe(&sheet->endings));
    if (json_array_size(checkpoints))
        json_object_set(sheet->summary, "path", checkpoints);
    json_decref(checkpoints);
    describe_levels(sheet->summary);
    ablation_describe(sheet->summary);
    return people_describe(sheet->summary, database, problem) &&
           effects_describe(sheet->summary, sheet->contests, database, problem);
}

json_t *summary_load(Database *database, int64_t run, Problem *problem) {
    /* One transaction, so that all the queries see the same moment of a run that is being written. */
    if (!database_execute(database, "BEGIN", problem))
        return NULL;
    Sheet sheet = {0};
    bool filled = database_end(database, fill_sheet(&sheet, database, run, problem), problem);
    for (size_t agent = 0; sheet.solo && agent < json_array_size(sheet.agents); agent++)
        for (Role role = 0; role < ROLES; role++)
            free(sheet.solo[agent][role].points);
    endings_destroy(&sheet.endings);
    free(sheet.solo);
    free(sheet.entries);
    free(sheet.distinct);
    json_decref(sheet.agents);
    json_decref(sheet.contests);
    if (filled)
        return sheet.summary;
    json_decref(sheet.summary);
    return NULL;
}
