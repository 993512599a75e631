/* `kumite sweep`, end to end. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

/* Short matches, for tests of what is played rather than of who wins. */
#define QUICK "kumite sweep puzzle normal --set turn_limit=3 --seed 1 "

static const json_t *item(const json_t *object, const char *list, size_t index) {
    const json_t *found = json_array_get(json_object_get(object, list), index);
    assert_non_null(found);
    return found;
}

static void assert_rows(const char *sql, const char *expected) {
    assert_string_equal(database_rows("kumite.db", sql), expected);
}

static void test_a_grid_stores_every_point_on_common_seeds(void **) {
    const json_t *summary =
        command_json(QUICK "--vary HITS=-0.3..0.1:0.1 --vary search.depth=2,1 --games 6 --json");
    assert_int_equal(json_array_size(json_object_get(summary, "points")), 10);
    const json_t *point = item(summary, "points", 1);
    assert_true(json_figure_at(json_object_get(point, "values"), "hits") == -0.3);
    assert_int_equal(json_whole_at(json_object_get(point, "values"), "search.depth"), 1);
    assert_string_equal(json_text_at(point, "b"), "normal");
    assert_int_equal(json_whole_at(point, "games"), 6);
    assert_true(json_figure_at(point, "score_lo") < json_figure_at(point, "score_hi"));

    assert_rows(
        "SELECT group_concat(DISTINCT value), count(*), min(games) FROM sweep_points WHERE name = 'hits'",
        "-0.3,-0.2,-0.1,0.0,0.1|10|6\n");
    assert_rows("SELECT count(*) FROM sweep_points JOIN coefficients USING (run, agent, name, value)",
                "10\n");
    assert_rows("SELECT count(*) FROM agents WHERE agent LIKE 'point %' AND definition LIKE '%depth = 2%'",
                "5\n");
    assert_rows("SELECT role, count(DISTINCT seed) FROM results GROUP BY role", "check|12\npoint|6\n");
    assert_rows("SELECT count(DISTINCT seed) FROM results", "18\n");
}

static void test_the_best_point_is_reported_from_unused_seeds(void **) {
    scratch_write("a.ini", "[weights]\nhits = 5 tune 0..10\n");
    const json_t *summary = command_json("kumite sweep puzzle a.ini --vary hits=-20,20,0 --against easy "
                                         "--games 20 --check 30 --seed 1 --json");
    const json_t *check = json_object_get(summary, "check");
    assert_int_equal(json_whole_at(summary, "best"), 1);
    assert_true(json_figure_at(json_object_get(check, "values"), "hits") == 20);
    assert_int_equal(json_whole_at(check, "games"), 30);
    char *figure = memory_printf("On unused seeds it scores %.1f%%", 100 * json_figure_at(check, "score"));
    assert_has(command_output("kumite show"), figure);
    assert_has(command_output("kumite show"), "Unchanged, a scores");
    free(figure);
    assert_has(command_output(QUICK "--vary hits=1,2 --games 2 --check 0"), "Not checked");
}

static void test_options_reach_the_game_or_one_side(void **) {
    command_output(
        "kumite sweep puzzle normal --vary game.turn_limit=2..4:2 --against easy --games 3 --seed 1");
    assert_rows(
        "SELECT p.value, min(r.ticks), max(r.ticks) FROM sweep_points p JOIN results r USING (run, agent) "
        "GROUP BY p.point",
        "2|2|2\n4|4|4\n");
    command_output("kumite replay 1:0 --verify && kumite replay 1:1 --verify");
    assert_has(command_output(QUICK "--vary game.garbage_limit=1,2 --games 2"), "add --against");

    command_output(
        "kumite sweep tactics normal --set units=4 --set time_limit=5 --vary options.sight --games 2");
    assert_rows("SELECT value FROM sweep_points JOIN agents USING (run, agent) "
                "WHERE run = 3 AND definition LIKE '%sight = ' || value || '%'",
                "distance\nline\nshared\n");
}

static void test_a_search_key_that_can_do_nothing_is_pointed_out(void **) {
    static const char SWEEP[] = "kumite sweep puzzle --set turn_limit=2 --games 2 --check 0 --vary "
                                "search.beam=1,2 --vary search.width=1,2";
    const char *said = command_output("%s normal", SWEEP);
    assert_has(said, "search.beam does nothing below depth 3");
    assert_has(said, "search.width does nothing below depth 2");
    said = command_output("%s normal --vary search.depth=1,2", SWEEP);
    assert_has(said, "search.beam does nothing");
    assert_null(strstr(said, "search.width does nothing"));
    assert_null(strstr(command_output("%s normal --vary search.depth=3,1", SWEEP), "does nothing"));
}

static void test_a_weight_that_can_do_nothing_is_pointed_out(void **) {
    assert_has(command_output(QUICK "--games 1 --vary pending=0,1"), "pending is the same for every move");
    assert_null(
        strstr(command_output(QUICK "--games 1 --vary pending=0,1 --vary search.depth=1,2"), "does nothing"));
    assert_null(strstr(command_output(QUICK "--games 1 --vary hits=0,1"), "does nothing"));
}

static void test_samples_fill_the_space(void **) {
    command_output(QUICK "--vary hits=0..35:1 --vary calculations=0..35:1 --vary search.noise=0..1 "
                         "--samples 36 --games 1");
    assert_rows("SELECT count(DISTINCT value) FROM sweep_points GROUP BY name", "36\n36\n36\n");
    /* Each of 4 x 9 boxes has one, which a random Latin hypercube would all but never manage. */
    assert_rows("SELECT count(DISTINCT CAST(a.value / 9 AS INT) || ' ' || CAST(b.value / 4 AS INT)) FROM "
                "sweep_points a "
                "JOIN sweep_points b USING (point) WHERE a.name = 'hits' AND b.name = 'calculations'",
                "36\n");

    command_output(QUICK "--vary hits=1..4:1 --vary calculations=1..4:1 --samples 15 --games 1");
    assert_rows("SELECT count(DISTINCT agent_hash) FROM agents WHERE run = 2 AND agent LIKE 'point %'",
                "15\n");
    assert_has(command_output(QUICK "--vary hits=1,2 --samples 9 --games 1"), "only 2 points");
}

static void test_a_main_effect_is_the_mean_of_its_points(void **) {
    const char *modes[] = {"versus", "solo"}, *keys[] = {"score", "mean_a"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const json_t *summary = command_json("kumite sweep puzzle normal --set mode=%s --vary hits=0,1000 "
                                             "--vary search.noise=0,0.5 --games 20 --seed 1 --json",
                                             modes[i]);
        const json_t *level = item(item(summary, "effects", 1), "levels", 0);
        double mean = (json_figure_at(item(summary, "points", 0), keys[i]) +
                       json_figure_at(item(summary, "points", 2), keys[i])) /
                      2;
        assert_true(fabs(json_figure_at(level, keys[i]) - mean) < 1e-9);
        assert_true(json_figure_end(level, keys[i], "_lo") < mean &&
                    mean < json_figure_end(level, keys[i], "_hi"));
    }
}

static void test_an_ablation_ranks_the_weights(void **) {
    scratch_write("a.ini", "[weights]\ncalculations = 0\ncenter_height = -1e-9\nhits = 1000 tune 1..2000\n");
    const char *ways[] = {"", "--against normal", "--set mode=solo"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const json_t *summary = command_json(
            "kumite sweep puzzle a.ini --ablate --games 80 --check 2 --seed 1 %s --json", ways[i]);
        const json_t *first = item(summary, "ranking", 0), *second = item(summary, "ranking", 1);
        assert_int_equal(json_array_size(json_object_get(summary, "ranking")), 2);
        assert_string_equal(json_text_at(first, "name"), "hits");
        assert_true(json_figure_at(first, "worth_lo") > 0);
        assert_true(json_figure_at(second, "worth_lo") < json_figure_at(second, "worth"));
        assert_true(json_figure_at(second, "worth") < json_figure_at(second, "worth_hi"));
        const json_t *without = item(summary, "points", (size_t)json_whole_at(second, "point"));
        double whole = i == 1 ? json_figure_at(json_object_get(summary, "baseline"), "elo") : 0;
        assert_true(fabs(json_figure_at(second, "worth") -
                         (whole - json_figure_at(without, i == 2 ? "lead" : "elo"))) < 1e-6);
    }
    assert_rows("SELECT value FROM coefficients WHERE run = 1 AND agent = 'without hits' AND name = 'hits'",
                "0.0\n");
}

static void test_a_solo_sweep_of_many_points_plays_the_start_once(void **) {
    const json_t *summary = command_json(
        "kumite sweep puzzle easy --set mode=solo --vary hits=1..300:1 --games 2 --seed 1 --json");
    assert_int_equal(json_whole_at(item(summary, "points", 299), "games"), 2);
    assert_true(json_figure_at(item(summary, "points", 299), "lead") == 0);
    assert_rows("SELECT count(*) FROM results WHERE agent = 'easy' AND role = 'point'", "2\n");
    assert_has(command_output("kumite show"), "The best 15 of 300 points");

    summary = command_json("kumite sweep puzzle normal --set mode=solo --vary game.difficulty=hard,easy "
                           "--games 20 --seed 1 --json");
    assert_true(json_figure_at(item(summary, "points", 0), "mean_a_hi") <
                json_figure_at(item(summary, "points", 1), "mean_a_lo"));
    assert_true(json_is_null(json_object_get(item(summary, "points", 0), "b")));
}

static void test_an_external_game_hears_its_options(void **) {
    mock_game_write("{\"seats\": 2}", "echo \"$opening\" >> heard; win");
    command_output("kumite sweep " MOCK_GAME " a.ini --vary \"game.map=it's,../b\" --vary game.size=1..2:1 "
                   "--vary luck=0.5 --games 2");
    assert_string_equal(command_output("sed 's/.*options..//' heard | LC_ALL=C sort -u"),
                        "{\"map\":\"../b\",\"size\":1}}\n{\"map\":\"../b\",\"size\":2}}\n"
                        "{\"map\":\"it's\",\"size\":1}}\n{\"map\":\"it's\",\"size\":2}}\n");
    command_fails("kumite sweep " MOCK_GAME " a.ini --vary search.noise=0,1", 2,
                  "only weights and game.OPTION");
}

static void test_points_that_only_repeat_are_warned_of(void **) {
    const char *sweep = "kumite sweep " MOCK_GAME " a.ini --vary luck=1,2 --games 20 --check 0";
    mock_game_write("{\"seats\": 2}", "win");
    assert_has(command_output("%s", sweep), "at 2 of the points, every seed gave the same result");
    mock_game_write("{\"seats\": 2}", "echo '{\"scores\": [1, 0], \"hash\": \"x\"}'");
    assert_has(command_output("%s", sweep), "at 2 of the points the seed has no effect");
}

static void test_threads_change_nothing(void **) {
    command_output(
        "for threads in 1 3; do kumite sweep puzzle normal --vary hits=0..900 --vary search.noise=0..1 "
        "--samples 5 --games 6 --seed 7 --threads $threads --db $threads.db | grep -v Next > $threads.txt; "
        "done; "
        "test -s 1.txt && cmp 1.txt 3.txt");
}

static void test_each_design_has_its_plot(void **) {
    const char *cases[][2] = {
        {"--vary hits=0..2:1", "By hits, with a 95% band"},
        {"--vary game.difficulty", "By game.difficulty"},
        {"--vary hits=0,1 --vary game.difficulty", "Every point"},
        {"--vary hits=0..1 --vary calculations=0..1 --vary search.noise=0..1 --samples 9", "Main effects"},
        {"--ablate", "Elo lost when it is 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(command_output(QUICK "%s --games 4 > /dev/null && kumite plot -o plot.svg && cat plot.svg",
                                  cases[i][0]),
                   cases[i][1]);
}

static void test_an_interrupted_sweep_shows_what_it_has(void **) {
    pid_t sweep =
        command_start("sweep puzzle normal --vary hits=1..30:1 --vary calculations=1..30:1 --games 100000");
    database_await("kumite.db", "SELECT 1 FROM results LIMIT 1");
    kill(sweep, SIGINT);
    assert_int_equal(command_wait(sweep), 130);
    const json_t *summary = command_json("kumite show --json");
    assert_int_equal(json_whole_at(summary, "point_count"), 900);
    assert_true(json_whole_at(item(summary, "points", 0), "games") > 0);
    assert_true(json_is_null(json_object_get(summary, "best")));
    command_output("kumite plot -o plot.svg");
}

static void test_bad_input_is_refused_before_anything_is_stored(void **) {
    const char *cases[][2] = {
        {"", "either --vary"},
        {"--ablate --vary hits=1", "either --vary"},
        {"--ablate --samples 3", "goes with --vary"},
        {"--vary hit=1..2", "did you mean 'hits'"},
        {"--vary hits", "give its values"},
        {"--vary hits=2..1", "from low to high"},
        {"--vary hits=1..2:0", "above 0"},
        {"--vary hits=1..2:1e-30", "too fine"},
        {"--vary hits=1...2", "two dots"},
        {"--vary hits=0:10:2", "LO..HI:STEP"},
        {"--vary noise=0..1", "write search.noise"},
        {"--vary hits=1,nan", "nan"},
        {"--vary hits=1,1", "listed twice"},
        {"--vary hits=1 --vary Hits=2", "varied twice"},
        {"--vary search.noise=0..2", "search.noise=0..2"},
        {"--vary search.depth=1..2:0.5", "step"},
        {"--vary serch.depth=1", "did you mean 'search'"},
        {"--vary turn_limit=1,2", "write game.turn_limit"},
        {"--vary options.turn_limit=1,2", "write game.turn_limit"},
        {"--vary game.difficulty=easy,hrd", "did you mean 'hard'"},
        {"--vary game.mode", "no common score"},
        {"--vary hits=1 --set mode=solo --against easy", "no opponent"},
        {"--vary hits=0..1000:1 --vary calculations=1..1000:1 --games 400", "1001000 points of 400 games"},
        {"--vary hits=1,2 --games 500000000", "are 1000000000 games"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *line = memory_printf("kumite sweep puzzle normal %s", cases[i][0]);
        command_fails(line, 2, cases[i][1]);
        free(line);
    }
    command_fails("kumite sweep puzzle easy --ablate", 2, "no weight");
    command_output("test ! -e kumite.db");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_a_grid_stores_every_point_on_common_seeds),
        SCRATCH_TEST(test_the_best_point_is_reported_from_unused_seeds),
        SCRATCH_TEST(test_options_reach_the_game_or_one_side),
        SCRATCH_TEST(test_a_search_key_that_can_do_nothing_is_pointed_out),
        SCRATCH_TEST(test_a_weight_that_can_do_nothing_is_pointed_out),
        SCRATCH_TEST(test_samples_fill_the_space),
        SCRATCH_TEST(test_a_main_effect_is_the_mean_of_its_points),
        SCRATCH_TEST(test_an_ablation_ranks_the_weights),
        SCRATCH_TEST(test_a_solo_sweep_of_many_points_plays_the_start_once),
        SCRATCH_TEST(test_an_external_game_hears_its_options),
        SCRATCH_TEST(test_points_that_only_repeat_are_warned_of),
        SCRATCH_TEST(test_threads_change_nothing),
        SCRATCH_TEST(test_each_design_has_its_plot),
        SCRATCH_TEST(test_an_interrupted_sweep_shows_what_it_has),
        SCRATCH_TEST(test_bad_input_is_refused_before_anything_is_stored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
