/* `kumite calibrate`, end to end. */
#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define ROUGH "kumite calibrate puzzle normal --against normal --within 12 --seed 1 "

static const json_t *level_at(const json_t *summary, size_t index) {
    const json_t *level = json_array_get(json_object_get(summary, "levels"), index);
    assert_non_null(level);
    return level;
}

static void test_the_written_agents_make_their_scores(void **) {
    const json_t *summary = command_json("kumite calibrate puzzle normal --against easy --set turn_limit=8 "
                                         "--win-rate 60,80 -o levels/ --seed 1 --json");
    for (size_t i = 0; i < 2; i++) {
        const json_t *level = level_at(summary, i);
        double target = i ? 0.8 : 0.6, score = json_figure_at(level, "score");
        assert_true(json_figure_at(level, "target") == target && fabs(score - target) <= 0.03);
        assert_true(json_figure_at(level, "score_lo") < score && score < json_figure_at(level, "score_hi"));
        assert_string_equal(json_text_at(level, "file"), i ? "levels/normal-80.ini" : "levels/normal-60.ini");
    }
    assert_string_equal(
        database_rows("kumite.db", "SELECT count(DISTINCT seed) = count(DISTINCT match) FROM results"),
        "1\n");
    assert_has(command_output("cat levels/normal-60.ini"), "On unused seeds it scores");
    assert_has(command_output("kumite plot -o plot.svg && cat plot.svg"), "60%: search.noise = ");

    /* The search and this comparison both have luck in them; together, four times their error is 4.5 points.
     */
    summary = command_json("kumite compare puzzle levels/normal-60.ini levels/normal-80.ini --against easy "
                           "--set turn_limit=8 --games 8000 --seed 2 --json");
    for (size_t i = 0; i < 2; i++)
        assert_true(fabs(json_figure_at(json_array_get(json_object_get(summary, "pairings"), i), "score") -
                         (i ? 0.8 : 0.6)) < 0.045);
}

static void test_a_target_out_of_reach_is_reported_with_the_range(void **) {
    command_fails(ROUGH "--win-rate 25,90 -o levels", 1,
                  "cannot reach 90%: against normal, the range that normal can reach is 0.");
    assert_string_equal(command_output("ls levels"), "normal-25.ini\n");
    assert_has(command_output("kumite show"), "(not reached)");
    assert_string_equal(database_rows("kumite.db", "SELECT status FROM runs"), "done\n");
    const json_t *summary = command_json("kumite show --json"), *range = json_object_get(summary, "range");
    assert_true(json_is_null(json_object_get(level_at(summary, 1), "file")));
    assert_true(json_figure_at(level_at(summary, 1), "score") == json_figure_at(range, "strongest"));
    assert_true(json_figure_at(range, "weakest") < 0.05 &&
                fabs(json_figure_at(range, "strongest") - 0.5) < 0.1);
}

static void test_threads_change_nothing(void **) {
    command_output(
        "for threads in 1 3; do " ROUGH "--win-rate 30 -o $threads --threads $threads && "
        "grep -v threads $threads/normal-30.ini > $threads.txt; done; grep noise 1.txt && cmp 1.txt 3.txt");
}

/* A mock game in which `a` wins as many games in a hundred as its `luck`. */
#define BY_LUCK                                                                     \
    "luck=${line#*luck\\\":}; luck=${luck%%[.,\\}]*}; won=$((seed % 100 < luck)); " \
    "case $line in *luck*'\"b\"'*) echo \"{\\\"scores\\\": [$won, 0.5]}\";; "       \
    "*) echo \"{\\\"scores\\\": [0.5, $won]}\";; esac"
#define LUCKY "kumite calibrate " MOCK_GAME " a.ini --against b.ini --win-rate 30 -o . --within 8 --seed 1 "

static void test_a_weight_can_be_the_dial(void **) {
    mock_game_write("{\"seats\": 2}", BY_LUCK);
    command_fails(LUCKY, 2, "--by");
    const json_t *summary = command_json(LUCKY "--by luck=100,1 --json");
    assert_true(fabs(json_figure_at(level_at(summary, 0), "value") - 30.5) < 8);
    assert_has(command_output("cat a-30.ini"), "luck = ");
}

static void test_a_dial_that_is_given_weak_end_first_is_pointed_out(void **) {
    mock_game_write("{\"seats\": 2}", BY_LUCK);
    command_fails(LUCKY "--by luck=1,100", 1, "give the stronger value first, as in --by luck=100,1");
    assert_true(json_figure_at(level_at(command_json("kumite show --json"), 0), "value") == 1);
}

static void test_a_resumed_calibration_ends_as_it_would_have(void **) {
    mock_game_write(
        "{\"seats\": 2}",
        "[ $((count += 1)) = 150 ] && touch broken; [ -e broken -a ! -e mended ] && exit; " BY_LUCK);
    command_fails(LUCKY "--by luck=100,1 --threads 1", 1, "kumite resume 1");
    assert_has(command_output("kumite show"), "No level is confirmed yet");
    command_output("touch mended && kumite resume && mv a-30.ini resumed && " LUCKY
                   "--by luck=100,1 --threads 1 && cmp a-30.ini resumed");
}

static void test_a_dial_that_jumps_over_the_target_gives_no_file(void **) {
    mock_game_write("{\"seats\": 2}",
                    "case $line in *'luck\":-'*'\"b\"'*) echo '{\"scores\": [0, 1]}';; "
                    "*'luck\":-'*|*luck*'\"b\"'*) win;; *) echo '{\"scores\": [0, 1]}';; esac");
    command_fails("kumite calibrate " MOCK_GAME
                  " a.ini --against b.ini --win-rate 50 -o levels --by luck=1,-2 --within 20",
                  1, "jumps");
    command_output("test ! -e levels");
}

static void test_bad_input_is_refused_before_anything_is_stored(void **) {
    scratch_write("file", "");
    const char *cases[][2] = {
        {"--win-rate 50 -o levels", "--against"},
        {"--against easy -o levels", "--win-rate"},
        {"--against easy --win-rate 50", "-o levels"},
        {"--against easy --win-rate 0.5 -o levels", "--win-rate"},
        {"--against easy --win-rate 50, -o levels", "--win-rate"},
        {"--against easy --win-rate 50%,50.0 -o levels", "listed twice"},
        {"--against easy --win-rate 50 -o levels --within 0", "--within"},
        {"--against easy --win-rate 50 -o file", "file/normal-50.ini"},
        {"--against easy --win-rate 50 -o no/such", "no/such"},
        {"--against easy --win-rate 50 -o kumite.db", "that is the database"},
        {"--against easy --win-rate 50 -o levels --by search.depth=2,1", "by degrees"},
        {"--against easy --win-rate 50 -o levels --by hits=0..1", "the strongest value and the weakest"},
        {"--against easy --win-rate 50 -o levels --set mode=solo", "no win rate"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *line = memory_printf("kumite calibrate puzzle normal %s", cases[i][0]);
        command_fails(line, 2, cases[i][1]);
        free(line);
    }
    command_output("test ! -e kumite.db && test ! -e levels");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_the_written_agents_make_their_scores),
        SCRATCH_TEST(test_a_target_out_of_reach_is_reported_with_the_range),
        SCRATCH_TEST(test_threads_change_nothing),
        SCRATCH_TEST(test_a_resumed_calibration_ends_as_it_would_have),
        SCRATCH_TEST(test_a_weight_can_be_the_dial),
        SCRATCH_TEST(test_a_dial_that_is_given_weak_end_first_is_pointed_out),
        SCRATCH_TEST(test_a_dial_that_jumps_over_the_target_gives_no_file),
        SCRATCH_TEST(test_bad_input_is_refused_before_anything_is_stored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
