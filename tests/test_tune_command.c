/* tune, from the command line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/tune/tuner.h"
#include "harness/tune/verdict.h"
#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

/* Short games keep the suite quick under the sanitizers. */
#define QUICK " --set margin_turn=0"

static double weight_of(const json_t *summary, const char *name) {
    return json_figure_at(json_object_get(summary, "weights"), name);
}

static void test_tuning_gains_and_stores_every_proposal(void **) {
    const json_t *summary =
        command_json("kumite tune puzzle normal -o tuned.ini --games 4000 --check 600 --seed 1 --json" QUICK);
    assert_string_equal(json_text_at(summary, "verdict"), "gain");
    assert_true(json_figure_at(json_object_get(summary, "check"), "score_lo") > 0.5);
    assert_int_equal(json_object_size(json_object_get(summary, "weights")), 5);
    assert_int_equal(json_whole_at(summary, "matches"), 4600);
    char *line = memory_printf("\nhits = %g\n", weight_of(summary, "hits"));
    const char *file = command_output("cat tuned.ini");
    assert_has(file, line);
    assert_has(file, "kumite tune puzzle normal -o tuned.ini --games 4000");
    free(line);

    assert_string_equal(database_rows("kumite.db",
                                      "SELECT count(*) FROM (SELECT agent FROM results EXCEPT "
                                      "SELECT agent FROM coefficients GROUP BY agent HAVING count(*) = 5)"),
                        "0\n");
    assert_string_equal(database_rows("kumite.db", "SELECT count(DISTINCT games), count(DISTINCT name), "
                                                   "count(DISTINCT games + 0 * score) FROM tuning_progress"),
                        "41|5|8\n");
    assert_has(command_output("kumite plot -o tuning.svg; cat tuning.svg"), "center_height");
    assert_has(command_output("cat tuning.svg"), "Against the start");

    /* The same --seed, and still no seed in common between search, check and comparison. */
    command_output("kumite compare puzzle tuned.ini normal --games 600 --seed 1" QUICK);
    assert_string_equal(
        database_rows(
            "kumite.db",
            "SELECT count(*) FROM (SELECT 1 FROM results GROUP BY seed HAVING count(DISTINCT role) > 1)"),
        "0\n");
}

static void test_fixed_weights_and_ranges_hold_and_comments_stay(void **) {
    scratch_write("mine.ini", "; my notes\nextends = normal\n[weights]\nhits = 1000 fixed ; the anchor\n"
                              "calculations = 100 tune 99..120\nnumber_tops = 0\nturn = 0\n");
    const json_t *summary =
        command_json("kumite tune puzzle mine.ini -o tuned.ini --games 1000 --check 0 --seed 1 --json" QUICK);
    assert_true(weight_of(summary, "hits") == 1000);
    assert_true(weight_of(summary, "calculations") >= 99 && weight_of(summary, "calculations") <= 120);
    assert_true(weight_of(summary, "number_tops") != 0 && weight_of(summary, "turn") == 0);
    assert_true(json_is_null(json_object_get(summary, "check")));
    assert_string_equal(
        database_rows("kumite.db", "SELECT min(value), max(value) FROM coefficients WHERE name = 'hits'"),
        "1000.0|1000.0\n");
    assert_string_equal(
        database_rows(
            "kumite.db",
            "SELECT min(value) >= 99, max(value) <= 120 FROM coefficients WHERE name = 'calculations'"),
        "1|1\n");
    const char *shown = command_output("kumite show");
    assert_has(shown, "turn seems to do nothing");
    assert_has(shown, "Not checked");
    const char *file = command_output("cat tuned.ini");
    assert_has(file, "; my notes\n");
    assert_has(file, "hits = 1000 fixed ; the anchor\n");
    assert_has(file, " tune 99..120\n");
    assert_has(file, "center_height = ");
}

static void test_a_weight_at_its_bound_is_reported(void **) {
    scratch_write("timid.ini", "[weights]\nsquared_heights = -10 fixed\npoints = -3 tune -6..0\n");
    assert_has(
        command_output("kumite tune puzzle timid.ini -o tuned.ini --games 6000 --check 0 --seed 1" QUICK),
        "points ended at the top of its range (-6 to 0)");
}

/* A search of a few games is a gamble, so some seeds lose it. */
static void test_a_worse_result_is_never_written(void **) {
    int rejected = 0;
    for (int seed = 1; seed <= 6; seed++) {
        const json_t *summary = command_json(
            "kumite tune puzzle hard -o tuned.ini --games 100 --check 20 --seed %d --json" QUICK, seed);
        if (json_figure_at(json_object_get(summary, "check"), "score") >= 0.5)
            continue;
        rejected++;
        assert_string_equal(json_text_at(summary, "verdict"), "worse");
        assert_has(command_output("cat tuned.ini"), "No gain");
        command_output("kumite compare puzzle tuned.ini hard --games 1 --db other%d.db", seed);
        char *path = memory_printf("other%d.db", seed);
        assert_string_equal(database_rows(path, "SELECT count(DISTINCT agent_hash) FROM results"), "1\n");
        free(path);
    }
    assert_true(rejected > 0);
}

static void test_tuning_against_opponents_and_alone(void **) {
    const json_t *summary = command_json("kumite tune puzzle normal -o a.ini --all-features --against hard "
                                         "--against normal --games 1500 --check 150 --seed 1 --json" QUICK);
    assert_int_equal(json_array_size(json_object_get(summary, "pairings")), 5);
    assert_string_equal(json_text_at(summary, "verdict"), "gain");
    assert_true(json_object_size(json_object_get(summary, "weights")) > 20);

    summary = command_json("kumite tune puzzle normal -o b.ini --all-features --set mode=solo --set "
                           "difficulty=hard --games 1500 --check 150 --seed 1 --json");
    assert_string_equal(json_text_at(summary, "verdict"), "gain");
    assert_true(json_figure_at(json_object_get(summary, "check"), "lead_lo") > 0);
    command_output("kumite plot -o solo.svg");
}

static void test_every_method_meets_every_opponent(void **) {
    for (size_t method = 0; method < tuner_methods().count; method++) {
        command_output(
            "rm -f kumite.db; kumite tune puzzle normal -o a.ini --against easy --against hard --method %s "
            "--games 200 --check 0 --seed 1 --set turn_limit=5",
            names_at(tuner_methods(), method));
        assert_string_equal(database_rows("kumite.db", "SELECT count(DISTINCT agent) FROM results "
                                                       "WHERE agent IN ('easy', 'hard')"),
                            "2\n");
    }
}

/* Any positive size of a lone weight plays alike, so whatever the check shows is luck. */
static void test_a_search_that_changes_nothing_says_so(void **) {
    scratch_write("lone.ini", "[weights]\nhits = 5\n");
    const json_t *summary =
        command_json("kumite tune puzzle lone.ini -o lone.ini --games 300 --check 20 --seed 1 --json" QUICK);
    assert_true(weight_of(summary, "hits") == 5);
    assert_string_equal(json_text_at(summary, "verdict"), "unclear");
    assert_has(json_text_at(summary, "finding"), "ended on the weights that it started with");
    assert_string_equal(json_text_at(json_object_get(summary, "check"), "a"), "tuned lone");
    assert_null(
        strstr(command_output("kumite plot"), "Against the start")); /* too short to measure a curve */
}

static json_t *pairing_with(double score, double low, double high) {
    return json_pack("{sssssfsfsf}", "a", "a", "b", "b", "score", score, "score_lo", low, "score_hi", high);
}

static char finding[200];

/* The tuned agent clearly beats the start, and these are the two's scores against each opponent. */
static Verdict verdict_with(size_t opponents, json_t *tuned, json_t *start) {
    Run run = {.details = json_object()};
    json_t *pairings = json_pack("[o]", pairing_with(0.8, 0.78, 0.82)),
           *both = json_pack("[oo]", tuned, start);
    for (size_t i = 0; i < opponents; i++)
        json_array_extend(pairings, both);
    Verdict verdict = verdict_reach(&run, pairings);
    snprintf(finding, sizeof finding, "%s", json_text_at(run.details, "finding"));
    json_decref(both);
    json_decref(pairings);
    json_decref(run.details);
    return verdict;
}

static void test_one_lucky_game_against_a_giant_does_not_undo_a_gain(void **) {
    assert_int_equal(verdict_with(1, pairing_with(0, 0, 0.002), pairing_with(0.0005, 0, 0.003)),
                     VERDICT_GAIN);
    assert_has(finding, "The opposition did not tell the two apart");
    assert_int_equal(verdict_with(1, pairing_with(0.0002, 0, 0.002), pairing_with(0.015, 0.01, 0.02)),
                     VERDICT_WORSE);
    assert_has(finding, "a scores 0.02% against the opposition, where b scores 1.5%");
    assert_int_equal(verdict_with(1, pairing_with(0.4, 0.38, 0.42), pairing_with(0.41, 0.39, 0.43)),
                     VERDICT_WORSE);
}

/* They are all met on the same seeds, so like opponents repeat each other's luck. */
static void test_more_opponents_do_not_turn_luck_into_a_gain(void **) {
    for (size_t opponents = 1; opponents <= 4; opponents++) {
        assert_int_equal(
            verdict_with(opponents, pairing_with(0.42, 0.4, 0.44), pairing_with(0.4, 0.38, 0.42)),
            VERDICT_UNCLEAR);
        assert_int_equal(
            verdict_with(opponents, pairing_with(0.43, 0.41, 0.45), pairing_with(0.4, 0.38, 0.42)),
            VERDICT_GAIN);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_tuning_gains_and_stores_every_proposal),
        SCRATCH_TEST(test_fixed_weights_and_ranges_hold_and_comments_stay),
        SCRATCH_TEST(test_a_weight_at_its_bound_is_reported),
        SCRATCH_TEST(test_a_worse_result_is_never_written),
        SCRATCH_TEST(test_tuning_against_opponents_and_alone),
        SCRATCH_TEST(test_every_method_meets_every_opponent),
        SCRATCH_TEST(test_a_search_that_changes_nothing_says_so),
        cmocka_unit_test(test_one_lucky_game_against_a_giant_does_not_undo_a_gain),
        cmocka_unit_test(test_more_opponents_do_not_turn_luck_into_a_gain),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
