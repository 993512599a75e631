#include "harness/summary/summary.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/stats/ratings.h"
#include "harness/stats/sprt.h"
#include "harness/summary/ablation.h"
#include "harness/summary/effects.h"
#include "harness/summary/people.h"

/* A summary in the making. */
typedef struct {
    const Sheet *sheet;
    json_t *summary, *agents;
    int64_t *distinct; /* by contest */
} Draft;

static void describe_sequential_test(json_t *pairing, const Standing *standing, const json_t *bounds) {
    double llr = sprt_llr(&standing->tally, json_figure_at(bounds, "elo0"), json_figure_at(bounds, "elo1"));
    SprtVerdict verdict = standing_ignores_seed(standing) ? SPRT_INCONCLUSIVE : sprt_verdict(llr);
    json_object_set_new(pairing, "llr", json_figure(llr));
    json_object_set_new(pairing, "verdict", json_string(sprt_verdict_name(verdict)));
}

static json_t *describe_pairing(const Draft *draft, size_t contest) {
    const SheetLine *line = &draft->sheet->lines[contest];
    json_t *pairing = json_pack("{sOsO?}", "a", json_array_get(draft->agents, (size_t)line->a), "b",
                                line->b < 0 ? nullptr : json_array_get(draft->agents, (size_t)line->b));
    standing_describe(&line->standing, pairing);
    int64_t distinct = draft->distinct[contest];
    json_object_set_new(pairing, "distinct_games", distinct ? json_integer(distinct) : json_null());
    if (strcmp(line->point_json, "{}") != 0)
        json_object_set_new(pairing, "values", json_loads(line->point_json, 0, nullptr));
    const json_t *bounds = json_object_get(draft->summary, "sprt");
    if (bounds)
        describe_sequential_test(pairing, &line->standing, bounds);
    return pairing;
}

static void describe_contests(const Draft *draft) {
    static const char *const LISTS[ROLES] = {[ROLE_PAIRING] = "pairings",  [ROLE_CURVE] = "curve",
                                             [ROLE_CHECK] = "pairings",    [ROLE_POINT] = "points",
                                             [ROLE_BASELINE] = "pairings", [ROLE_PROBE] = "probes"};
    json_t *summary = draft->summary;
    json_object_set_new(summary, "pairings", json_array());
    for (size_t i = 0; i < draft->sheet->line_count; i++) {
        Role role = draft->sheet->lines[i].role;
        if (!LISTS[role])
            continue;
        json_t *pairing = describe_pairing(draft, i);
        if (!json_object_get(summary, LISTS[role]))
            json_object_set_new(summary, LISTS[role], json_array());
        if (role == ROLE_CHECK && !json_is_object(json_object_get(summary, "check")))
            json_object_set(summary, "check", pairing);
        if (role == ROLE_BASELINE)
            json_object_set(summary, "baseline", pairing);
        json_array_append_new(json_object_get(summary, LISTS[role]), pairing);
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
static json_t *describe_ratings(const Draft *draft) {
    const Sheet *sheet = draft->sheet;
    size_t count = 0, agents = json_array_size(draft->agents);
    RatedPairing *pairings = memory_zeroed(sheet->line_count, sizeof *pairings);
    bool sampled = true;
    for (size_t i = 0; i < sheet->line_count; i++) {
        const SheetLine *line = &sheet->lines[i];
        if (line->role == ROLE_PAIRING && line->standing.tally.samples > 0) {
            pairings[count++] =
                (RatedPairing){.a = (size_t)line->a, .b = (size_t)line->b, .tally = &line->standing.tally};
            sampled &= !standing_ignores_seed(&line->standing);
        }
    }
    json_t *list = json_array();
    Rating ratings[RATINGS_MAX_AGENTS];
    if (count)
        ratings_fit(pairings, count, agents, sheet->luck, ratings);
    for (size_t i = 0; count && i < agents; i++) {
        json_t *rating = json_pack("{sOsI}", "agent", json_array_get(draft->agents, i), "group",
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

/* Another process may be adding to the run. Its matches are counted first, and the contests and agents that
   they refer to were stored before them. */
static bool read_run(Draft *draft, Sheet *sheet, Database *database, int64_t run, Problem *problem) {
    return (draft->summary = json_from_text(query_run(database, run, problem), problem)) &&
           sheet_read(sheet, database, run, json_whole_at(draft->summary, "matches"), problem) &&
           (draft->agents = json_from_text(query_agents(database, run, problem), problem)) &&
           query_check_whole(database, run, problem);
}

static bool describe_path(json_t *summary, Database *database, int64_t run, Problem *problem) {
    json_t *checkpoints = json_from_text(query_checkpoints(database, run, problem), problem);
    if (!checkpoints)
        return false;
    if (json_array_size(checkpoints))
        json_object_set(summary, "path", checkpoints);
    json_decref(checkpoints);
    return true;
}

/* The results do not hang on these counts, so they are given without them if need be. */
static void count_distinct_games(Draft *draft) {
    size_t count = draft->sheet->line_count;
    draft->distinct = memory_zeroed(count, sizeof *draft->distinct);
    Problem problem;
    if (distinct_count(&draft->sheet->distinct, draft->distinct, &problem))
        return;
    memset(draft->distinct, 0, count * sizeof *draft->distinct);
    if (!json_object_get(draft->summary, "notes"))
        json_object_set_new(draft->summary, "notes", json_array());
    json_array_append_new(json_object_get(draft->summary, "notes"),
                          json_sprintf("Distinct games are not counted: %s.", problem.message));
}

static bool describe_run(Draft *draft, Database *database, int64_t run, Problem *problem) {
    json_t *summary = draft->summary;
    json_object_update(summary, json_object_get(summary, "details"));
    json_object_del(summary, "details");
    count_distinct_games(draft);
    describe_contests(draft);
    json_object_set_new(summary, "ratings", describe_ratings(draft));
    json_object_set_new(summary, "endings", endings_describe(&draft->sheet->endings));
    if (!describe_path(summary, database, run, problem))
        return false;
    describe_levels(summary);
    ablation_describe(summary);
    return people_describe(summary, database, problem) &&
           effects_describe(summary, draft->sheet, database, problem);
}

static json_t *summarise(Sheet *sheet, Database *database, int64_t run, Problem *problem) {
    Draft draft = {.sheet = sheet};
    bool described =
        read_run(&draft, sheet, database, run, problem) && describe_run(&draft, database, run, problem);
    free(draft.distinct);
    json_decref(draft.agents);
    if (described)
        return draft.summary;
    json_decref(draft.summary);
    return nullptr;
}

json_t *summary_load(Database *database, int64_t run, Problem *problem) {
    Sheet sheet = {};
    json_t *summary =
        query_find_run(database, &run, problem) ? summarise(&sheet, database, run, problem) : nullptr;
    sheet_destroy(&sheet);
    return summary;
}

json_t *summary_of_run(Run *run, Problem *problem) {
    return summarise(&run->sheet, &run->database, run->id, problem);
}
