/* External games that behave, end to end. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define TWO_SEATS "{\"seats\": 2}"
#define SYMMETRIC "{\"seats\": 2, \"symmetric\": true}"
#define ANSWER(score, hash) "echo \"{\\\"scores\\\": [" score ", 1], \\\"hash\\\": \\\"" hash "\\\"}\""
#define FOUR "\"cmd:python3 '$FOUR/four.py'\""

static const json_t *first_pairing(const json_t *summary) {
    return json_array_get(json_object_get(summary, "pairings"), 0);
}

static void test_the_game_hears_options_seeds_and_weights(void **) {
    mock_game_write(TWO_SEATS,
                    "printf '%s\\n' \"$opening\" \"$line\" \"$1|$2\" | sed s/$seed/S/ >> heard; win");
    command_output(
        "kumite compare 'cmd:sh game.sh \"two words\" $HOME;' a.ini b.ini --games 2 --set map=forest "
        "--set size=9 --set fog=true --set code=007 --set 'tag=\"12\"' --set 'say=a=\"b'");
    const char *heard = command_output("cat heard");
    assert_has(heard,
               "{\"protocol\":1,\"options\":{\"map\":\"forest\",\"size\":9,\"fog\":true,\"code\":\"007\","
               "\"tag\":\"12\",\"say\":\"a=\\\"b\"}}\n");
    assert_has(heard, "{\"seed\":S,\"players\":[{\"name\":\"a\",\"weights\":{\"luck\":0.1,\"Power\":40}},"
                      "{\"name\":\"b\",\"weights\":{\"Power\":-2.5}}]}\ntwo words|$HOME;\n");
    assert_has(heard, "\"players\":[{\"name\":\"b\"");
    assert_string_equal(database_rows("kumite.db", "SELECT json_extract(options, '$.size') FROM runs"),
                        "9\n");
}

static void test_what_is_optional_is_stored_or_null(void **) {
    const char *sql = "SELECT DISTINCT quote(ticks), quote(ending), hash IS NULL FROM results "
                      "WHERE run = (SELECT max(run) FROM runs)";
    mock_game_write(TWO_SEATS, "win");
    const json_t *pairing = first_pairing(command_json("kumite " MOCK_COMPARE " --games 20 --json"));
    assert_true(json_is_null(json_object_get(pairing, "distinct_games")));
    assert_has(command_output("kumite show"), "every seed gave the same result");
    assert_string_equal(database_rows("kumite.db", sql), "NULL|NULL|1\n");

    mock_game_write(
        "\xEF\xBB\xBF{\"seats\": 2.0, \"version\": \"1.4\"}\r",
        "echo 'Engine {1}'; echo; printf '{\"scores\": [1, 1], \"ticks\": 7.0, \"seed\": %s, ' $seed; "
        "printf '\"ending\": \"time\", \"hash\": \"x\", \"extra\": []}\\r\\n'");
    const json_t *summary = command_json("kumite " MOCK_COMPARE " --games 20 --json");
    assert_string_equal(json_text_at(summary, "game_version"), "1.4");
    assert_int_equal(json_whole_at(first_pairing(summary), "distinct_games"), 1);
    assert_true(json_is_null(json_object_get(first_pairing(summary), "score_lo")));
    assert_string_equal(database_rows("kumite.db", sql), "7|'time'|0\n");
}

static void test_seats_from_one_to_eight(void **) {
    mock_game_write("{\"seats\": 1}",
                    "case $line in *luck*) echo '{\"scores\": [7.5]}';; *) echo '{\"scores\": [-1]}';; esac");
    const json_t *solo = first_pairing(command_json("kumite " MOCK_COMPARE " --games 4 --json"));
    assert_true(json_figure_at(solo, "mean_a") == 7.5 && json_figure_at(solo, "mean_b") == -1);

    mock_game_write("{\"seats\": 2, \"symmetric\": true}", "win");
    command_output("kumite " MOCK_COMPARE " --games 50");
    assert_string_equal(database_rows("kumite.db", "SELECT count(DISTINCT seed), max(seed) < 1 << 31 "
                                                   "FROM results WHERE run = 2"),
                        "50|1\n");

    mock_game_write("{\"seats\": 8}", "echo '{\"scores\": [3, 9, 9, 0, -1, 3, 3, 10]}'");
    command_output("kumite " MOCK_COMPARE " --games 2");
    assert_string_equal(database_rows("kumite.db", "SELECT group_concat(rank), sum(agent = 'a') FROM results "
                                                   "WHERE run = 3 AND match = 0"),
                        "4,2,2,7,8,4,4,1|4\n");
}

static void test_results_do_not_depend_on_the_threads(void **) {
    mock_game_write(TWO_SEATS, "");
    for (int threads = 1; threads <= 5; threads += 4)
        command_output(
            "kumite compare \"cmd:'${KUMITE%%/*}/tests/programs/trivial_game'\" a.ini b.ini --seed 1 "
            "--games 3000 --threads %d --db %d.db && kumite export --db %d.db > %d.csv",
            threads, threads, threads, threads);
    assert_string_equal(command_output("cmp 1.csv 5.csv && wc -l < 1.csv"), "6001\n");
}

static void test_tuning_keeps_its_children_and_the_scale(void **) {
    /* The score is the whole part of the weight, so more is better, which a rescaling would undo. */
    mock_game_write("{\"seats\": 1}", "power=${line##*:}; echo \"{\\\"scores\\\": [${power%%[.e\\}]*}]}\"");
    scratch_write("a.ini", "game = my game\n[weights]\nheld = 0.1 fixed\nPower = 100\n");
    const json_t *summary = command_json(
        "kumite tune " MOCK_GAME " a.ini -o t.ini --games 1500 --check 10 --threads 3 --seed 1 --json");
    const json_t *axis = json_array_get(json_object_get(summary, "axes"), 0);
    assert_true(json_figure_at(axis, "low") == -200 && json_figure_at(axis, "high") == 400);
    assert_in_range(json_figure_at(json_object_get(summary, "weights"), "Power"), 300, 400);
    assert_has(command_output("cat t.ini"), "held = 0.1 fixed\nPower = ");
    assert_in_range(strtol(command_output("wc -l < children"), nullptr, 10), 1, 3);
}

static void test_bad_input_is_refused_before_a_run_is_stored(void **) {
    mock_game_write(TWO_SEATS, "win");
    scratch_write("zero.ini", "[weights]\nx = 0\n");
    scratch_write("rules.ini", "[weights]\nx = 1\n[search]\ndepth = 2\n");
    command_fails("kumite tune " MOCK_GAME " zero.ini -o t.ini", 2, "'x = 0 tune -10..10'");
    command_fails("kumite " MOCK_COMPARE " rules.ini", 2,
                  "rules.ini:4: an external game takes only [weights]");
    command_fails("kumite compare " MOCK_GAME, 2, "has no presets");
    command_fails("kumite " MOCK_COMPARE " --timeout 0", 2, "--timeout");
    command_fails("kumite compare puzzle --timeout 5", 2, "only an external game");
    command_fails("kumite compare cmd: a.ini b.ini", 2, "the program is missing");
    command_fails("kumite compare 'cmd:sh \"game.sh' a.ini b.ini", 2, "not closed");
    command_fails("kumite compare cmd:./none a.ini b.ini", 2, "cannot be started: No such file");
    command_fails("kumite compare cmd:./game.sh a.ini b.ini", 2, "Permission denied");
    command_fails("kumite explain " MOCK_GAME " a.ini --position p", 2, "only the scores");
    assert_int_not_equal(access("kumite.db", F_OK), 0);
}

static void test_the_example_can_be_tuned(void **) {
    const json_t *summary = command_json("kumite tune " FOUR " \"$FOUR/novice.ini\" -o t.ini --games 800 "
                                         "--check 200 --seed 1 --threads 1 --json");
    assert_string_equal(json_text_at(summary, "verdict"), "gain");
    scratch_write("typo.ini", "[weights]\nblokcs = 1\n");
    command_fails("kumite compare " FOUR " \"$FOUR/careful.ini\" typo.ini --threads 1", 1,
                  "unknown weight 'blokcs'");
}

static void test_a_sweep_restarts_the_game_only_for_new_options(void **) {
    mock_game_write(
        TWO_SEATS,
        "case $opening$line in *forest*'[{\"name\":\"b\"'*) echo '{\"scores\": [0, 1]}';; *) win;; esac");
    const json_t *points = json_object_get(
        command_json("kumite sweep " MOCK_GAME " a.ini --against b.ini --vary game.map=desert,forest "
                     "--games 100 --check 0 --threads 1 --json"),
        "points");
    assert_true(json_figure_at(json_array_get(points, 0), "score") == 0.5);
    assert_true(json_figure_at(json_array_get(points, 1), "score") == 1);
    /* One for the run's own options, and two for each point: to hear its shape, and to play it. */
    assert_in_range(strtol(command_output("wc -l < children"), nullptr, 10), 3, 5);
}

static void test_a_failed_run_resumes_unless_the_game_has_changed(void **) {
    mock_game_write("{\"seats\": 2, \"version\": \"$(cat version)\"}",
                    "echo >> played; [ -e mended ] || [ $(wc -l < played) -lt 100 ] || exit 1; "
                    "printf '{\"scores\": [%s, 1], \"ticks\": %s}\\n' $((seed % 3)) ${#line}");
    const char *tune = "kumite tune " MOCK_GAME " a.ini --games 200 --check 20 --seed 1 --set map=x -o t.ini";
    scratch_write("version", "1.4");
    command_fails(tune, 1, "exited with status 1");
    scratch_write("mended", "");
    scratch_write("version", "1.5");
    command_fails("kumite resume", 2, "1.4");
    scratch_write("version", "1.4");
    command_output("kumite resume && kumite export > resumed.csv && %s --db whole.db && "
                   "kumite export --db whole.db | cmp - resumed.csv",
                   tune);
}

static void test_check_finds_each_broken_promise(void **) {
    static const char *const CASES[][3] = {
        {TWO_SEATS, "if once; then exit; fi; win", "had to be restarted"},
        {TWO_SEATS, "count=$((count + 1)); " ANSWER("1", "$count"), "again in another order"},
        {TWO_SEATS, ANSWER("1", "$seed$$"), "again by a new process"},
        {TWO_SEATS, ANSWER("1", "${#opening}"), "16 seeds all gave the same answer"},
        {TWO_SEATS, ANSWER("1", "$seed"), "no answer changed with: luck, Power"},
        {SYMMETRIC, ANSWER("$((seed % 6))", "$seed${#line}"), "leave \"symmetric\" out"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        mock_game_write(CASES[i][0], CASES[i][1]);
        command_fails("kumite check " MOCK_GAME " a.ini", 1, CASES[i][2]);
    }
    mock_game_write(SYMMETRIC, "case $line in *Power?:-*) seed=0;; esac; " ANSWER("$((seed % 3))", "$seed"));
    assert_has(command_output("kumite check " MOCK_GAME " a.ini"), "no answer changed with: luck\n");
    assert_has(command_output("kumite check " MOCK_GAME), "name an agent file");
    command_output("kumite check " FOUR " \"$FOUR/novice.ini\"");
}

int main() {
    char *example = realpath("games/examples/four", nullptr);
    if (!example)
        return EXIT_FAILURE;
    setenv("FOUR", example, true);
    free(example);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_the_game_hears_options_seeds_and_weights),
        SCRATCH_TEST(test_what_is_optional_is_stored_or_null),
        SCRATCH_TEST(test_seats_from_one_to_eight),
        SCRATCH_TEST(test_results_do_not_depend_on_the_threads),
        SCRATCH_TEST(test_tuning_keeps_its_children_and_the_scale),
        SCRATCH_TEST(test_bad_input_is_refused_before_a_run_is_stored),
        SCRATCH_TEST(test_the_example_can_be_tuned),
        SCRATCH_TEST(test_a_sweep_restarts_the_game_only_for_new_options),
        SCRATCH_TEST(test_a_failed_run_resumes_unless_the_game_has_changed),
        SCRATCH_TEST(test_check_finds_each_broken_promise),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
