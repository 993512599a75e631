/* `tactics` as a designer meets it: levels, gambits and options, through the command line. */
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static double score_of(const char *agent, const char *rival, const char *options) {
    const json_t *result =
        command_json("kumite compare tactics %s %s --seed 1 --json %s", agent, rival, options);
    return json_figure_at(json_array_get(json_object_get(result, "pairings"), 0), "score");
}

static void each_level_beats_the_one_below(void **) {
    const char *levels[] = {"easy", "normal", "hard", "expert"};
    for (int level = 1; level < 4; level++)
        assert_true(score_of(levels[level], levels[level - 1], "--games 10") >= 0.7);
}

static void a_side_that_thinks_more_slowly_loses(void **) {
    scratch_write("slow.ini",
                  "game = tactics\nextends = normal\n[options]\nthink_period = 39\nsight = line\n");
    assert_true(score_of("slow.ini", "normal", "--games 10") <= 0.2);
}

/* Nobody else lifts a finger, so only the leaders' duel can end these battles before the clock does. */
static void a_gambit_sets_two_named_units_on_each_other(void **) {
    scratch_write("duel.ini", "game = tactics\n"
                              "[gambits]\n"
                              "duel = when unit == 0 keep target == 0\n"
                              "idle = keep action == wait\n"
                              "march = keep place == centre\n"
                              "[weights]\n"
                              "goal_distance = -1\n"
                              "enemy_gap = -2\n");
    command_output(
        "kumite compare tactics duel.ini duel.ini --games 4 --seed 1 --set units=4 --set banners=off");
    assert_string_equal(
        database_rows("kumite.db", "SELECT DISTINCT ending, outcome, score FROM results ORDER BY outcome"),
        "leader slain|0.0|3.0\nleader slain|1.0|4.0\n");
}

static void an_agent_can_look_ahead(void **) {
    scratch_write("deep.ini", "game = tactics\nextends = hard\n[search]\ndepth = 2\nwidth = 2\n");
    assert_true(score_of("deep.ini", "easy", "--games 2 --set units=4") > 0.5);
}

static void the_largest_battles_run(void **) {
    command_output(
        "kumite compare tactics expert normal --games 2 --seed 1 --set units=640 --set time_limit=40 --set "
        "sight=shared");
    command_output(
        "kumite compare tactics expert normal --games 2 --seed 1 --set units=640 --set time_limit=15 --set "
        "scenario=skirmish");
    assert_string_equal(
        database_rows("kumite.db", "SELECT DISTINCT run, ticks, ending FROM results WHERE run = 1"),
        "1|400|time limit\n");
}

static void an_option_out_of_range_names_the_range(void **) {
    command_fails("kumite compare tactics --set units=641", 2, "4 to 640");
    command_fails("kumite compare tactics --set think_period=0", 2, "1 to 100");
    command_fails("kumite compare tactics --set sight=radar", 2, "sight");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_level_beats_the_one_below),
        SCRATCH_TEST(a_side_that_thinks_more_slowly_loses),
        SCRATCH_TEST(a_gambit_sets_two_named_units_on_each_other),
        SCRATCH_TEST(an_agent_can_look_ahead),
        SCRATCH_TEST(the_largest_battles_run),
        SCRATCH_TEST(an_option_out_of_range_names_the_range),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
