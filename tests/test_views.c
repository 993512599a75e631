/* Reading runs back: the views, the count of distinct games, and how their cost grows. */
#include <stdlib.h>

#include "db/recall.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/summary/distinct.h"
#include "tests/support/command.h"
#include "tests/support/dice.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static void test_distinct_games_are_those_of_the_rows(void **) {
    dice_set_out();
    const json_t *pairings = json_object_get(
        command_json("kumite " DICE_COMPARE " keen.ini --games 3000 --set rounds=1 --seed 1 --json"),
        "pairings");
    assert_int_equal(json_array_size(pairings), 3);
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        char *sql = memory_printf("SELECT count(DISTINCT hash) FROM match_rows WHERE contest = %zu", i);
        int64_t counted = json_whole_at(json_array_get(pairings, i), "distinct_games");
        assert_int_equal(counted, strtol(database_rows("kumite.db", sql), nullptr, 10));
        assert_in_range(counted, 1000, 2999);
        free(sql);
    }
}

static void test_distinct_games_are_counted_exactly_beyond_what_memory_holds(void **) {
    enum { ROUNDS = 3, HASHES = 200000, FEW = 7 };
    Distinct distinct = {};
    for (uint64_t round = 0; round < ROUNDS; round++) {
        for (uint64_t i = 0; i < HASHES; i++) {
            distinct_add(&distinct, 0, i);
            distinct_add(&distinct, 1, round * HASHES + i);
            distinct_add(&distinct, 2, i % FEW);
        }
        int64_t counts[3] = {};
        Problem problem;
        assert_no_problem(distinct_count(&distinct, counts, &problem), &problem);
        assert_int_equal(counts[0], HASHES);
        assert_int_equal(counts[1], (round + 1) * HASHES);
        assert_int_equal(counts[2], FEW);
    }
    assert_non_null(distinct.file);
    distinct_destroy(&distinct);
}

static void test_results_are_shown_even_if_no_temporary_file_can_be_written(void **) {
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games 100000 --seed 1");
    const json_t *summary = command_json("ulimit -f 128; kumite show --json");
    const json_t *pairing = json_array_get(json_object_get(summary, "pairings"), 0);
    assert_int_equal(json_whole_at(pairing, "games"), 100000);
    assert_true(json_is_null(json_object_get(pairing, "distinct_games")));
    assert_has(json_string_value(json_array_get(json_object_get(summary, "notes"), 0)), "File too large");

    assert_has(command_output("TMPDIR=spare kumite show"), "a temporary file in spare: No such file");
    summary = command_json("mkdir spare && TMPDIR=spare kumite show --json && rmdir spare");
    pairing = json_array_get(json_object_get(summary, "pairings"), 0);
    assert_int_equal(
        json_whole_at(pairing, "distinct_games"),
        strtol(database_rows("kumite.db", "SELECT count(DISTINCT hash) FROM results"), nullptr, 10));
}

static void assert_view_agrees(const char *command, const char *list, const char *view) {
    const json_t *pairings =
        json_object_get(command_json("kumite %s --games 50 --seed 1 --json", command), list);
    char *expected = memory_printf("%s", "");
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        text_append(&expected, "50|%ld|%ld|%.4f|%.4f\n", json_whole_at(pairing, "wins"),
                    json_whole_at(pairing, "losses"), json_figure_at(pairing, "score"),
                    json_number_value(json_object_get(pairing, "mean_a")));
    }
    char *sql = memory_printf("SELECT games, wins, losses, printf('%%.4f|%%.4f', score, mean_a) FROM %s "
                              "WHERE run = (SELECT max(run) FROM runs)",
                              view);
    assert_true(*expected);
    assert_string_equal(database_rows("kumite.db", sql), expected);
    free(sql);
    free(expected);
}

static void test_the_views_agree_with_the_summary(void **) {
    dice_set_out();
    assert_view_agrees(DICE_COMPARE " keen.ini --set seats=3", "pairings", "win_rates");
    assert_view_agrees(DICE_COMPARE " keen.ini --set seats=1", "pairings", "win_rates");
    assert_view_agrees("sweep ./dice.so idle.ini --vary pips=0..3:1", "points", "sweep_points");
    assert_view_agrees("sweep ./dice.so idle.ini --vary pips=0..3:1 --set seats=1", "points", "sweep_points");
}

/* Counts SQLite's instructions, which unlike time is the same on every machine. */
static int cost_of_views(const char *const *views, const char *runs) {
    Database database;
    Problem problem;
    assert_no_problem(database_open_to_read(&database, "kumite.db", &problem), &problem);
    int cost = 0;
    for (; *views; views++) {
        char *sql = memory_printf("SELECT * FROM %s WHERE run %s", *views, runs);
        sqlite3_stmt *statement = database_prepare(&database, sql, nullptr, &problem);
        assert_no_problem(statement, &problem);
        while (sqlite3_step(statement) == SQLITE_ROW)
            continue;
        cost += sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
        sqlite3_finalize(statement);
        free(sql);
    }
    database_close(&database);
    return cost;
}

static void test_other_runs_do_not_slow_the_views(void **) {
    dice_set_out();
    static const char *const VIEWS[] = {"runs",      "results",      "agents",          "coefficients",
                                        "win_rates", "sweep_points", "tuning_progress", "people_results",
                                        nullptr};
    dice_copy_sample(1);
    int alone = cost_of_views(VIEWS, "BETWEEN 2 AND 4"), one_alone = cost_of_views(VIEWS, "= 3");
    command_output("for seats in 1 2; do kumite tune ./dice.so idle.ini -o out.ini --seed 1 --set "
                   "seats=$seats || exit; done");
    assert_in_range(cost_of_views(VIEWS, "BETWEEN 2 AND 4"), alone / 2, alone + alone / 10);
    assert_in_range(cost_of_views(VIEWS, "= 3"), one_alone / 2, one_alone + one_alone / 10);
}

static void test_more_matches_do_not_slow_the_views_of_totals(void **) {
    static const struct {
        const char *command, *view;
    } CASES[] = {{DICE_COMPARE, "win_rates"},
                 {"sweep ./dice.so idle.ini --vary pips=1,2 --check 0 --seed 1", "sweep_points"},
                 {"tune ./dice.so idle.ini -o out.ini --check 100 --seed 1", "tuning_progress"}};
    dice_set_out();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        command_output("rm -f kumite.db; for games in 2000 20000; do kumite %s --games $games --set seats=1 "
                       "|| exit; done",
                       CASES[i].command);
        const char *const views[] = {CASES[i].view, nullptr};
        int few = cost_of_views(views, "= 1");
        assert_in_range(cost_of_views(views, "= 2"), few / 2, few + few / 10);
    }
}

static void test_joining_views_costs_the_same_for_each_point(void **) {
    static const char *const JOINS[] = {"sweep_points JOIN agents USING (run, agent)",
                                        "results JOIN agents USING (run, agent)",
                                        "agents JOIN results USING (run, agent)",
                                        "results JOIN sweep_points USING (run, agent)",
                                        "sweep_points JOIN results USING (run, agent)",
                                        "coefficients JOIN results USING (run, agent)",
                                        "sweep_points JOIN coefficients USING (run, agent, name)",
                                        nullptr};
    dice_set_out();
    command_output("for points in 30 300; do kumite sweep ./dice.so idle.ini --vary pips=1..$points:1 "
                   "--games 2 --seed 1 || exit; done");
    int few = cost_of_views(JOINS, "= 1");
    assert_in_range(cost_of_views(JOINS, "= 2"), 5 * few, 11 * few);
}

static void test_reading_a_run_back_costs_the_same_for_each_match(void **) {
    enum { MATCHES = 40000, MOST_STEPS_PER_MATCH = 200 };
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games %d", MATCHES);
    Database database;
    Problem problem;
    assert_no_problem(database_open_to_read(&database, "kumite.db", &problem), &problem);
    Recall recall = {.database = &database, .run = 1};
    for (int32_t seat = 0; seat < 2 * MATCHES; seat++) {
        assert_no_problem(recall_seat(&recall, seat / 2, seat % 2, &problem), &problem);
        assert_in_range(sqlite3_stmt_status(recall.rows, SQLITE_STMTSTATUS_VM_STEP, 1), 1,
                        MOST_STEPS_PER_MATCH);
    }
    assert_false(recall_seat(&recall, MATCHES, 0, &problem));
    assert_has(problem.message, "match 40000 of run 1 is missing");
    recall_rest(&recall);
    database_close(&database);
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_distinct_games_are_those_of_the_rows),
        cmocka_unit_test(test_distinct_games_are_counted_exactly_beyond_what_memory_holds),
        SCRATCH_TEST(test_results_are_shown_even_if_no_temporary_file_can_be_written),
        SCRATCH_TEST(test_the_views_agree_with_the_summary),
        SCRATCH_TEST(test_other_runs_do_not_slow_the_views),
        SCRATCH_TEST(test_more_matches_do_not_slow_the_views_of_totals),
        SCRATCH_TEST(test_joining_views_costs_the_same_for_each_point),
        SCRATCH_TEST(test_reading_a_run_back_costs_the_same_for_each_match),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
