/* compare, show, runs, list, explain, bench and plot, from the command line. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static json_t *positions;

static const json_t *pairing_of(const json_t *summary, size_t index) {
    return json_array_get(json_object_get(summary, "pairings"), index);
}

static void assert_keys(const json_t *object, const char *keys) {
    char *copy = memory_printf("%s", keys), *rest = copy;
    for (const char *key = nullptr; (key = strsep(&rest, " "));)
        if (!json_object_get(object, key))
            fail_msg("there is no key '%s'", key);
    free(copy);
}

static void test_explain_gets_every_move_of_the_known_positions_right(void **) {
    assert_int_equal(json_array_size(positions), 40);
    for (size_t i = 0; i < json_array_size(positions); i++) {
        const json_t *known = json_array_get(positions, i), *moves = json_object_get(known, "moves");
        scratch_write("position", json_text_at(known, "position"));
        const json_t *candidates = json_object_get(
            command_json("kumite explain puzzle normal --position position --all --json"), "candidates");
        assert_int_equal(json_array_size(candidates), json_object_size(moves));
        for (size_t j = 0; j < json_array_size(candidates); j++) {
            const json_t *candidate = json_array_get(candidates, j);
            json_t *expected = json_object_get(moves, json_text_at(candidate, "move"));
            assert_int_equal(json_object_size(expected), 8);
            for (void *at = json_object_iter(expected); at; at = json_object_iter_next(expected, at))
                assert_true(json_equal(
                    json_object_iter_value(at),
                    json_object_get(json_object_get(candidate, "features"), json_object_iter_key(at))));
        }
    }
}

static void test_explain_names_the_gambit_and_adds_up(void **) {
    scratch_write("position", "target multiple 5\npiece 7 +\n. . . 3 . . .\n");
    scratch_write(
        "a.ini",
        "extends = normal\n[gambits]\nnever = when pending > 0 keep hits > 0\ncalm = keep chain == 0\n");
    const json_t *explanation = command_json("kumite explain puzzle a.ini --position position --json");
    assert_string_equal(json_text_at(explanation, "rule"), "calm");
    const json_t *best = json_array_get(json_object_get(explanation, "candidates"), 0);
    assert_string_equal(json_text_at(best, "move"), json_text_at(explanation, "chosen"));
    assert_true(json_figure_at(best, "score") == -20);
    assert_has(command_output("kumite explain puzzle normal --position position"), "center_height");
    assert_has(command_output("kumite explain puzzle normal --position position --db other.db"),
               "Next: kumite list puzzle\n");
}

static void test_compare_agrees_with_its_rows_and_with_show(void **) {
    json_t *summary = json_deep_copy(command_json("kumite compare puzzle --games 30 --seed 5 --json"));
    assert_int_equal(json_array_size(json_object_get(summary, "pairings")), 6);
    assert_keys(pairing_of(summary, 0),
                "a b games wins draws losses score score_lo score_hi elo elo_lo elo_hi los distinct_games");
    assert_keys(json_array_get(json_object_get(summary, "ratings"), 3), "agent elo elo_lo elo_hi");
    assert_true(json_equal(summary, command_json("kumite show --json")));

    const json_t *top = pairing_of(summary, 5);
    char *row = memory_printf("30|%d\n", (int)json_whole_at(top, "wins"));
    assert_string_equal(
        database_rows("kumite.db", "SELECT games, wins FROM win_rates WHERE a = 'hard' AND b = 'expert'"),
        row);
    assert_string_equal(
        database_rows("kumite.db",
                      "SELECT count(*), sum(a.outcome = 1) FROM results a JOIN results b USING (run, match) "
                      "WHERE a.agent = 'hard' AND b.agent = 'expert'"),
        row);
    assert_int_equal(json_whole_at(top, "distinct_games"), 30);
    assert_true(json_is_null(json_object_get(pairing_of(summary, 2), "elo_lo")));
    assert_string_equal(database_rows("kumite.db", "SELECT count(*), min(match), max(match), count(DISTINCT "
                                                   "seed), max(seed) < 1 << 31 FROM results"),
                        "360|0|179|30|1\n");
    assert_string_equal(
        database_rows("kumite.db", "SELECT value FROM coefficients WHERE agent = 'normal' AND name = 'hits'"),
        "1000.0\n");
    assert_string_equal(
        database_rows("kumite.db", "SELECT run, command, game, seed, status, finished >= started FROM runs"),
        "1|compare|puzzle|5|done|1\n");
    free(row);
    json_decref(summary);
}

static void test_each_level_beats_the_one_below(void **) {
    static const char *const STEPS[] = {"normal easy", "hard normal", "expert hard"};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        assert_true(
            json_figure_at(
                pairing_of(command_json("kumite compare puzzle %s --games 60 --seed 1 --json", STEPS[i]), 0),
                "score") >= 0.9);
}

static double elo_width(const json_t *object) {
    return json_figure_at(object, "elo_hi") - json_figure_at(object, "elo_lo");
}

/* Five copies of an opponent play the same games, and the agent's rating is 5/6 of its lead over them. */
static void test_copies_of_an_opponent_do_not_narrow_a_rating(void **) {
    static const char *const MODES[] = {"versus", "solo"};
    scratch_write("mine.ini", "extends = normal\n[weights]\nbumpiness = -1\n");
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        const json_t *summary =
            command_json("kumite compare puzzle mine.ini --against normal --against normal --against normal "
                         "--against normal --against normal --games 60 --seed 1 --set mode=%s --json",
                         MODES[i]);
        const json_t *rating = json_array_get(json_object_get(summary, "ratings"), 0);
        assert_in_range(lround(100 * elo_width(rating) / elo_width(pairing_of(summary, 0))), 73, 93);
    }
}

static void test_a_second_run_is_new_evidence(void **) {
    command_output(
        "kumite compare puzzle normal normal --games 5; kumite compare puzzle normal normal --games 5");
    assert_string_equal(
        database_rows(
            "kumite.db",
            "SELECT count(DISTINCT seed), group_concat(DISTINCT agent) LIKE '%normal#2%' FROM results"),
        "10|1\n");
    assert_int_equal(json_array_size(json_object_get(command_json("kumite runs --json"), "runs")), 2);
    assert_has(command_output("kumite runs"), "kumite compare puzzle normal normal --games 5");
    assert_has(command_output("kumite show 1"), "Run 1: compare puzzle, 5 games");
    assert_has(command_output("kumite compare puzzle normal --set mode=solo --set difficulty=hard --games 1"),
               "Run 3: compare puzzle (mode=solo difficulty=hard), 1 game, seed");
}

static void test_seats_swap_where_they_matter(void **) {
    const json_t *pairing =
        pairing_of(command_json("kumite compare tactics normal easy --set units=4 --games 5 --json"), 0);
    assert_int_equal(json_whole_at(pairing, "games"), 6);
    assert_int_equal(json_array_size(json_object_get(pairing, "pairs")), 5);
    assert_string_equal(
        database_rows("kumite.db",
                      "SELECT count(DISTINCT seed || ' ' || seat) FROM results WHERE agent = 'easy'"),
        "6\n");
}

static void test_one_agent_meets_a_list_and_a_sequential_test_stops_early(void **) {
    const json_t *summary = command_json(
        "kumite compare puzzle normal --against easy --against hard --sprt 0,20 --seed 1 --json");
    assert_int_equal(json_array_size(json_object_get(summary, "pairings")), 2);
    assert_string_equal(json_text_at(pairing_of(summary, 0), "verdict"), "h1");
    assert_string_equal(json_text_at(pairing_of(summary, 1), "verdict"), "h0");
    assert_in_range(json_whole_at(summary, "matches"), 20, 400);
    assert_has(command_output("kumite show"), "biases");
    summary = command_json("kumite compare puzzle normal normal --sprt -5,5 --games 20 --seed 1 --json");
    assert_string_equal(json_text_at(pairing_of(summary, 0), "verdict"), "inconclusive");
}

static void test_a_solo_game_is_compared_by_mean_score_on_the_same_seeds(void **) {
    const json_t *summary =
        command_json("kumite compare puzzle hard normal easy --set mode=solo --games 20 --seed 1 --json");
    const json_t *pairing = pairing_of(summary, 0);
    assert_int_equal(json_whole_at(summary, "matches"), 60);
    assert_true(json_figure_at(pairing, "mean_a") > json_figure_at(pairing, "mean_b"));
    double mean =
        strtod(database_rows("kumite.db", "SELECT avg(score) FROM results WHERE agent = 'normal'"), nullptr);
    assert_float_equal(json_figure_at(pairing, "mean_b"), mean, 1e-2);
    assert_float_equal(
        strtod(database_rows("kumite.db", "SELECT mean_a FROM win_rates WHERE a = 'normal'"), nullptr), mean,
        1e-2);
    assert_string_equal(
        database_rows("kumite.db", "SELECT count(DISTINCT seed), group_concat(DISTINCT ending) FROM results"),
        "20|topped out\n");
}

static void test_a_huge_mean_keeps_its_size_in_the_text(void **) {
    mock_game_write("{\"seats\": 1}", "echo '{\"scores\": [2e30]}'");
    assert_has(command_output("kumite compare " MOCK_GAME " a.ini --games 2"),
               "a averages 2e+30 (2e+30 to 2e+30) points");
}

static void test_an_agent_that_overrides_a_set_option_is_pointed_out(void **) {
    static const char COMPARE[] =
        "kumite compare tactics a.ini easy --set units=4 --set time_limit=1 --games 2";
    scratch_write("a.ini", "extends = normal\n[options]\nsight = line\n");
    assert_has(command_output("%s --set Sight=distance", COMPARE),
               "a sets sight under [options], so --set leaves its side as it is.");
    assert_null(strstr(command_output("%s", COMPARE), "[options]"));
}

static void test_bad_input_names_its_cause_and_stores_nothing(void **) {
    scratch_write("feature.ini", "game = puzzle\n[weights]\nhitz = 3\n");
    scratch_write("bare.ini", "hits = 3\n");
    scratch_write("mixed.ini", "[gambits]\nhit = keep hits > 0 and lowest center_height\n");
    scratch_write("number.ini", "[weights]\n\nhits = 1,5\n");
    scratch_write("rule.ini", "[filters]\nsafe = keep tops_out = 0 or\n");
    static const char *const CASES[][2] = {
        {"kumite compare puzzle feature.ini normal",
         "feature.ini:3: unknown feature 'hitz'; did you mean 'hits'?"},
        {"kumite compare puzzle number.ini normal", "number.ini:3: "},
        {"kumite tune puzzle rule.ini -o out.ini", "rule.ini:2: "},
        {"kumite compare puzzle missing.ini normal", "missing.ini: No such file"},
        {"kumite compare puzzle norml hard", "did you mean 'normal'?"},
        {"kumite compare puzle", "unknown game 'puzle'; did you mean 'puzzle'?"},
        {"kumite compare chess", "unknown game 'chess' (one of: puzzle, tactics, nations)"},
        {"kumite compare puzzle --version", "unknown option '--version' (one of: --games, "},
        {"kumite frobnicate", "unknown command 'frobnicate' (one of: compare, tune, "},
        {"kumite explain puzzle normal --postiion p", "did you mean '--position'?"},
        {"kumite --db other.db runs", "the command comes first"},
        {"kumite compar puzzle", "did you mean 'compare'?"},
        {"kumite compare puzzle --game 5", "unknown option '--game'; did you mean '--games'?"},
        {"kumite compare puzzle --games", "--games: a value is missing"},
        {"kumite tune puzzle normal --games 2 --check 0 -o --all-features",
         "--output: a value is missing before --all-features"},
        {"kumite compare puzzle --games nan", "--games: 'nan' is not a number"},
        {"kumite compare puzzle --games 0", "out of range (1 to "},
        {"kumite compare puzzle --games 1 --games 2", "given twice"},
        {"kumite compare puzzle --threads 5000", "out of range (1 to 1024)"},
        {"kumite compare puzzle --set turn_limt=5", "did you mean 'turn_limit'?"},
        {"kumite compare puzzle --set garbage_limit=85", "out of range (0 to 84)"},
        {"kumite compare puzzle --set solo", "OPTION=VALUE"},
        {"kumite compare puzzle --sprt 5,0", "below the second"},
        {"kumite compare", "usage: kumite compare"},
        {"kumite tune puzzle normal", "-o tuned.ini"},
        {"kumite tune puzzle normal -o nowhere/tuned.ini", "nowhere/tuned.ini"},
        {"kumite tune puzzle normal -o ./kumite.db", "that is the database"},
        {"kumite tune puzzle normal -o kumite.db-wal", "that is the database"},
        {"kumite tune puzzle normal -o -", "/dev/stdout"},
        {"kumite compare puzzle bare.ini normal", "bare.ini:1: 'hits' stands before any [section]"},
        {"kumite compare puzzle mixed.ini normal", "mixed.ini:2: 'lowest' and 'highest' stand alone"},
        {"cp rule.ini game.py; kumite compare ./game.py a.ini b.ini", "write 'cmd:PROGRAM ARGUMENT...'"},
        {"kumite compare rule.ini normal", "that is an agent file; name the game first"},
        {"kumite tune puzzle easy -o out.ini", "plays at random"},
        {"kumite tune puzzle normal -o out.ini --method cmaes2", "did you mean"},
        {"kumite explain puzzle normal --position none", "none: No such file"},
        {"kumite show", "no runs here yet"},
        {"kumite plot -o plot.gif", ".svg"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        command_fails(CASES[i][0], 2, CASES[i][1]);
    assert_int_not_equal(access("kumite.db", F_OK), 0);
}

static void test_every_command_has_help_with_an_example(void **) {
    assert_true(strtol(command_output("kumite --help | grep -c '^  [a-z]'"), nullptr, 10) >= 8);
    command_output("for name in $(kumite --help | awk '/^  [a-z]/ { print $1 }'); do "
                   "kumite $name --help | grep -q \"^example: kumite $name\" || exit 1; done");
    assert_has(command_output("kumite list"), "puzzle");
    assert_has(command_output("kumite list puzzle"), "garbage_points");
    assert_keys(command_json("kumite list puzzle --json"), "options features presets");
}

static void test_only_plotting_needs_gnuplot(void **) {
    command_output("PATH=/nonexistent; kumite compare puzzle normal easy --games 10 && kumite show");
    command_fails("PATH=/nonexistent; kumite plot -o plot.svg", 1, "install");
    assert_int_not_equal(access("plot.svg", F_OK), 0);
    assert_has(command_output("kumite plot -o plot.svg; cat plot.svg"), "normal v easy");
    assert_has(command_output("kumite plot"), "normal v easy");
}

static void test_a_name_stays_text(void **) {
    scratch_write("it's `touch x` 100%s\n日本.ini", "extends = normal\n");
    assert_has(command_output("kumite compare puzzle it*.ini easy --games 4"),
               "it's `touch x` 100%s?日本  easy");
    assert_string_equal(database_rows("kumite.db", "SELECT a FROM win_rates"),
                        "it's `touch x` 100%s\n日本\n");
    command_output("kumite plot -o plot.svg");
    assert_int_not_equal(access("x", F_OK), 0);
}

int main() {
    positions = json_load_file("tests/data/puzzle-positions.json", 0, nullptr);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_explain_gets_every_move_of_the_known_positions_right),
        SCRATCH_TEST(test_explain_names_the_gambit_and_adds_up),
        SCRATCH_TEST(test_compare_agrees_with_its_rows_and_with_show),
        SCRATCH_TEST(test_each_level_beats_the_one_below),
        SCRATCH_TEST(test_copies_of_an_opponent_do_not_narrow_a_rating),
        SCRATCH_TEST(test_a_second_run_is_new_evidence),
        SCRATCH_TEST(test_seats_swap_where_they_matter),
        SCRATCH_TEST(test_one_agent_meets_a_list_and_a_sequential_test_stops_early),
        SCRATCH_TEST(test_a_solo_game_is_compared_by_mean_score_on_the_same_seeds),
        SCRATCH_TEST(test_a_huge_mean_keeps_its_size_in_the_text),
        SCRATCH_TEST(test_an_agent_that_overrides_a_set_option_is_pointed_out),
        SCRATCH_TEST(test_bad_input_names_its_cause_and_stores_nothing),
        SCRATCH_TEST(test_every_command_has_help_with_an_example),
        SCRATCH_TEST(test_only_plotting_needs_gnuplot),
        SCRATCH_TEST(test_a_name_stays_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
