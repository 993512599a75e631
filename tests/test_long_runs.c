/* What goes wrong when runs are long, share a database, or meet games that tell them nothing. */
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/dice.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

enum { WRITERS = 4, QUIET_MILLISECONDS = 200, PATIENCE = 600 };

static const char *rows(const char *sql) {
    return database_rows("kumite.db", sql);
}

static sqlite3 *hold(const char *sql) {
    sqlite3 *holder = nullptr;
    assert_int_equal(sqlite3_open("kumite.db", &holder), SQLITE_OK);
    sqlite3_busy_timeout(holder, PATIENCE * QUIET_MILLISECONDS);
    assert_int_equal(sqlite3_exec(holder, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    return holder;
}

static void test_a_small_long_run(void **) {
    assert_has(
        command_output("python3 '%s/tests/bench/long_run.py' \"$KUMITE\" --games 20000", scratch_home()),
        "No row was lost");
}

static void test_processes_can_create_a_database_at_once(void **) {
    for (int round = 0; round < 10; round++) {
        pid_t writers[WRITERS];
        for (int i = 0; i < WRITERS; i++)
            writers[i] = command_start("compare puzzle easy easy --games 2");
        for (int i = 0; i < WRITERS; i++)
            assert_int_equal(command_wait(writers[i]), 0);
        assert_string_equal(rows("SELECT count(DISTINCT run), count(*) FROM results"), "4|16\n");
        command_output("rm kumite.db*");
    }
}

static void test_a_reader_that_stays_holds_up_nobody(void **) {
    command_output("kumite compare puzzle easy easy --games 2");
    sqlite3 *reader = hold("BEGIN; SELECT * FROM results");
    command_output("kumite compare puzzle easy easy --games 2 && kumite delete 1 && kumite show");
    sqlite3_close(reader);
}

static long resident_pages(pid_t process) {
    return strtol(command_output("cut -d ' ' -f 2 /proc/%d/statm", process), nullptr, 10);
}

/* Waits until no thread is at work, and the memory has stopped growing. */
static void await_standstill(pid_t process) {
    for (int tries = 0; tries < PATIENCE; tries++) {
        long before = resident_pages(process);
        sqlite3_sleep(QUIET_MILLISECONDS);
        if (!*command_output("grep -l 'State:.R' /proc/%d/task/*/status || true", process) &&
            resident_pages(process) == before)
            return;
    }
    fail_msg("play went on while nothing could be saved");
}

static void test_play_waits_while_saving_is_stalled_and_can_still_be_stopped(void **) {
    dice_set_out();
    pid_t player = command_start(DICE_COMPARE " --games 100000000 --threads 2");
    database_await("kumite.db", "SELECT 1 FROM runs");
    sqlite3 *writer = hold("BEGIN IMMEDIATE");
    await_standstill(player);
    kill(player, SIGINT);
    assert_int_equal(command_wait(player), 130);
    sqlite3_close(writer);
    assert_has(command_output("cat background"), "kumite resume 1");
    assert_has(command_output("kumite runs"), "interrupted");
}

static void test_an_interrupted_run_shows_what_it_has_stored(void **) {
    dice_set_out();
    pid_t player = command_start(DICE_COMPARE " keen.ini --games 100000000 --set seats=1 --json");
    database_await("kumite.db", "SELECT 1 FROM win_rates WHERE games > 40000");
    kill(player, SIGINT);
    assert_int_equal(command_wait(player), 130);
    command_output("kumite show --json > shown && grep -v '^kumite: \\|^To go on' background | cmp - shown");
}

static void test_results_do_not_depend_on_the_threads(void **) {
    static const char *const COMMANDS[] = {
        DICE_COMPARE " keen.ini --sprt 0,40",
        "tune ./dice.so idle.ini -o out.ini --games 600 --check 100",
        "sweep ./dice.so idle.ini --vary pips=0..3:1 --games 100",
        "calibrate ./dice.so keen.ini --against idle.ini --win-rate 40 --within 8 -o out",
    };
    dice_set_out();
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        command_output(
            "rm -f *.db; for n in 1 2 7; do kumite %s --seed 3 --threads $n --db $n.db || exit; done",
            COMMANDS[i]);
        char *expected = memory_printf("%s", database_rows("1.db", "SELECT * FROM results"));
        assert_true(strcmp(database_rows("2.db", "SELECT * FROM results"), expected) == 0);
        assert_true(strcmp(database_rows("7.db", "SELECT * FROM results"), expected) == 0);
        free(expected);
    }
}

static const json_t *first_pairing(const json_t *summary) {
    return json_array_get(json_object_get(summary, "pairings"), 0);
}

static void test_a_sequential_test_ends_on_all_losses_and_on_all_draws(void **) {
    dice_set_out();
    scratch_write("worst.ini", "[weights]\npips = -1\n");
    const json_t *lost = first_pairing(command_json(
        "kumite compare ./dice.so worst.ini keen.ini --set rounds=50 --sprt 0,10 --seed 1 --json"));
    assert_int_equal(json_whole_at(lost, "losses"), json_whole_at(lost, "games"));
    assert_string_equal(json_text_at(lost, "verdict"), "h0");
    assert_true(json_is_null(json_object_get(lost, "elo")));

    mock_game_write("{\"seats\": 2}", "echo '{\"scores\": [1, 1]}'");
    const json_t *drawn =
        first_pairing(command_json("kumite " MOCK_COMPARE " --sprt -1,1 --games 200 --json"));
    assert_string_equal(json_text_at(drawn, "verdict"), "inconclusive");
    assert_int_equal(json_whole_at(drawn, "draws"), 200);
}

static void test_games_that_only_repeat_give_no_interval(void **) {
    mock_game_write("{\"seats\": 2}", "echo '{\"scores\": [1, 0], \"hash\": \"same\"}'");
    const json_t *pairing = first_pairing(command_json("kumite " MOCK_COMPARE " --games 300 --json"));
    assert_int_equal(json_whole_at(pairing, "distinct_games"), 1);
    assert_true(json_is_null(json_object_get(pairing, "score_lo")));
    assert_has(command_output("kumite show"), "the seed has no effect");
}

static void test_no_check_or_comparison_meets_a_seed_of_the_search(void **) {
    dice_set_out();
    command_output("kumite tune ./dice.so idle.ini -o out.ini --seed 1 && kumite " DICE_COMPARE " --seed 1");
    assert_string_equal(rows("SELECT count(DISTINCT role) FROM results;"
                             "SELECT DISTINCT count(DISTINCT role) FROM results GROUP BY seed"),
                        "4\n1\n");
}

static void test_each_limit_of_a_run_is_stated(void **) {
    command_fails("kumite compare puzzle --threads 1025", 2, "1024");
    command_fails("kumite compare puzzle --games 500000001", 2, "500000000");
    command_fails("kumite compare puzzle $(yes easy | head -65)", 2, "the limit is 64");
    command_fails("kumite tune puzzle easy -o x $(yes -- --against easy | head -65)", 2, "the limit is 64");
    command_fails("kumite tune puzzle easy -o x --ahead 4097", 2, "4096");
    command_fails("kumite sweep puzzle easy --vary search.noise=0..1:0.00001", 2, "20000 points");
    command_fails("kumite calibrate puzzle easy --against easy -o x --win-rate $(seq -s, 33)", 2,
                  "the limit is 32");
    assert_int_not_equal(access("kumite.db", F_OK), 0);
}

static void test_numbers_are_read_as_people_mean_them(void **) {
    assert_int_equal(
        json_whole_at(command_json("kumite compare puzzle easy easy --games 010 --json"), "matches"), 10);
    command_fails("kumite compare puzzle --games ''", 2, "--games");
    command_fails("kumite compare puzzle --sprt nan,5", 2, "--sprt");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_a_small_long_run),
        SCRATCH_TEST(test_processes_can_create_a_database_at_once),
        SCRATCH_TEST(test_a_reader_that_stays_holds_up_nobody),
        SCRATCH_TEST(test_play_waits_while_saving_is_stalled_and_can_still_be_stopped),
        SCRATCH_TEST(test_an_interrupted_run_shows_what_it_has_stored),
        SCRATCH_TEST(test_results_do_not_depend_on_the_threads),
        SCRATCH_TEST(test_a_sequential_test_ends_on_all_losses_and_on_all_draws),
        SCRATCH_TEST(test_games_that_only_repeat_give_no_interval),
        SCRATCH_TEST(test_no_check_or_comparison_meets_a_seed_of_the_search),
        SCRATCH_TEST(test_each_limit_of_a_run_is_stated),
        SCRATCH_TEST(test_numbers_are_read_as_people_mean_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
