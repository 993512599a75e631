/* People at a real terminal. test_controls.c covers what each gesture does. */
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/terminal.h"
#include "tests/support/test.h"

/* The first of the keys leaves the lesson, and starts the clock. Those that come with it are there from the
   match's first frame, however late the test is. */
static void begin(const char *arguments, const char *lesson, const char *keys) {
    terminal_start(80, 24, arguments);
    assert_has(terminal_await("Enter: go on", nullptr), lesson);
    terminal_press(keys);
}

static const char *leave() {
    terminal_press("q");
    return terminal_await_exit(0);
}

/* Copies are quicker than playing in real time. Runs 2 and 3 score more than run 1, and 3 is on easy. */
static void check_rankings_of_copies() {
    const char *tables[] = {"run_rows",   "agent_rows", "contest_rows",
                            "match_rows", "seat_rows",  "input_rows"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        char *sql = memory_printf("CREATE TEMP TABLE copy AS SELECT * FROM %1$s; "
                                  "UPDATE copy SET run = 2; INSERT INTO %1$s SELECT * FROM copy; "
                                  "UPDATE copy SET run = 3; INSERT INTO %1$s SELECT * FROM copy",
                                  tables[i]);
        database_rows("kumite.db", sql);
        free(sql);
    }
    database_rows("kumite.db",
                  "UPDATE seat_rows SET score = 100 * run; UPDATE agent_rows SET name = 'p' || run; "
                  "UPDATE run_rows SET details = json_set(details, '$.difficulty', 'easy') WHERE run = 3");
    assert_has(command_output("kumite show"), "easy            1  p3         300  3:0    mode=solo\n"
                                              "hard            1  p2         200  2:0    mode=solo\n"
                                              "hard            2  p1         100  1:0    mode=solo\n");
}

static void solo_matches_are_ranked_and_replay(void **) {
    begin("play puzzle --set mode=solo --set difficulty=hard --seed 3 --name '=日本 \"%s'",
          "[7][+][8]  = 15, a hit", "Enter");
    terminal_await("Stored as match 1:0", "Space");
    assert_has(leave(), "hard            1  =日本 \"%s ");
    assert_has(command_output("kumite replay 1:0 --verify"), "scores ");
    assert_has(command_output("kumite explain --match 1:0 --decision 0"), "a person's move");
    assert_has(command_output("kumite explain puzzle hard --match 1:0 --decision 0"), "Played: 4u.");
    assert_has(command_output("kumite resume 1"), "already finished");
    check_rankings_of_copies();

    database_rows("kumite.db", "UPDATE input_rows SET inputs = json_set(inputs, '$.moves[0]', 4000000)");
    command_fails("kumite replay 1:0 --verify", 1, "does not go as it did");
    command_output("kumite delete 1 --yes");
    assert_string_equal(database_rows("kumite.db", "SELECT count(*) FROM input_rows WHERE run = 1"), "0\n");
}

static void a_record_against_each_level_adds_up_over_runs(void **) {
    begin("play puzzle --against hard --seed 1 --set turn_limit=2", "How to play puzzle", "Enter");
    terminal_await("Stored as match 1:0", "Space");
    terminal_press("r");
    terminal_await("Stored as match 1:1", "Space");
    leave();
    begin("play puzzle --against hard --seed 2 --set turn_limit=2", "How to play puzzle", "Enter");
    terminal_await("Stored as match 2:0", "Space");
    assert_has(leave(), "Next: kumite replay 2:0");

    const json_t *people = json_object_get(command_json("kumite show 1 --json"), "people"),
                 *record = json_array_get(people, 0);
    assert_int_equal(json_array_size(people), 1);
    assert_string_equal(json_text_at(record, "against"), "hard");
    assert_string_equal(json_text_at(record, "variant"), "turn_limit=2");
    assert_int_equal(json_whole_at(record, "games"), 3);
    char stored[32];
    snprintf(stored, sizeof stored, "%.3f\n", json_figure_at(record, "score"));
    assert_string_equal(
        database_rows("kumite.db", "SELECT printf('%.3f', avg(outcome)) FROM results WHERE seat = 0"),
        stored);
    command_output("kumite replay 1:1 --verify");
}

static void two_people_share_a_keyboard(void **) {
    begin("play puzzle --name Ada --versus Bo --seed 3 --set turn_limit=1", "two: right",
          "Enter a a Right w Space Enter");
    terminal_await("Stored as match 1:0", nullptr);
    assert_has(leave(), "Bo      Ada");
    assert_has(command_output("kumite explain --match 1:0 --decision 0"), "Chosen: 2r");
    assert_has(command_output("kumite explain --match 1:0 --decision 1"), "Chosen: 5u");
}

static void a_battle_is_commanded_by_mouse_and_keys(void **) {
    begin("play tactics --against easy --seed 3 --set units=16 --set time_limit=40", "Drag a unit",
          "Enter p");
    terminal_await("PAUSED  0:00", nullptr);
    terminal_mouse(MOUSE_PRESS, 40, 1);
    terminal_mouse(MOUSE_MOVE, 20, 8);
    terminal_await("()", nullptr);
    terminal_mouse(MOUSE_RELEASE, 1, 21);
    terminal_await("16 selected", nullptr);
    terminal_click(45, 9);
    terminal_press("Up");
    terminal_await("><", nullptr);
    terminal_press("n");
    terminal_await(" 8 selected", nullptr);
    terminal_press("a");
    terminal_await("8 left to the computer", nullptr);
    terminal_press("+ + + + + + p");
    terminal_await("Stored as match 1:0", nullptr);
    assert_has(leave(), "player  easy");
    command_output("kumite replay 1:0 --verify");
}

/* With a narrow focus, the camera decides how troops move. */
static void a_war_replays_with_its_camera(void **) {
    begin("play nations --seed 3 --set minutes=1 --set focus_width=20", "Take every city hall",
          "Enter p 9 Right Right Right w");
    terminal_await("wall: ", nullptr);
    terminal_await("9 war: minister", nullptr);
    terminal_press("S-Right S-Right S-Right S-Right + + + + + + p");
    terminal_await("Stored as match 1:0", nullptr);
    leave();
    command_output("kumite replay 1:0 --verify");
    database_rows("kumite.db", "UPDATE input_rows SET inputs = json_set(inputs, '$.looks', json('[]'))");
    command_fails("kumite replay 1:0 --verify", 1, "does not go as it did");
}

static void an_abandoned_match_is_not_stored(void **) {
    begin("play tactics", "How to play tactics", "Enter q");
    terminal_await("Press q again", nullptr);
    assert_has(leave(), "nothing is stored");
    begin("play puzzle", "How to play puzzle", "Enter p");
    terminal_await("PAUSED", nullptr);
    terminal_press("C-c");
    terminal_await_exit(130);
    assert_string_equal(database_rows("kumite.db", "SELECT count(*) FROM runs"), "0\n");
}

static void an_error_restores_the_terminal_before_anything_is_lost(void **) {
    scratch_write("notes.txt", "These are not the matches that you are looking for.\n");
    terminal_start(80, 24, "play puzzle --db notes.txt");
    assert_has(terminal_await_exit(2), "notes.txt");
}

static void bad_input_is_refused(void **) {
    command_fails("kumite play puzzle", 2, "needs a terminal");
    command_fails("kumite play puzzle --set mode=solo --against hard", 2, "no opponent");
    command_fails("kumite play puzzle --against hard --versus Bo", 2, "not both");
    command_fails("kumite play tactics --versus Bo", 2, "cannot share a keyboard");
    command_fails("kumite play puzzle --name ''", 2, "name");
    command_fails("kumite play puzzle --against hrad", 2, "hrad");
    command_fails("kumite play 'cmd:true'", 2, "external game");
    assert_int_equal(command_run("test -e kumite.db").status, 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        TERMINAL_TEST(solo_matches_are_ranked_and_replay),
        TERMINAL_TEST(a_record_against_each_level_adds_up_over_runs),
        TERMINAL_TEST(two_people_share_a_keyboard),
        TERMINAL_TEST(a_battle_is_commanded_by_mouse_and_keys),
        TERMINAL_TEST(a_war_replays_with_its_camera),
        TERMINAL_TEST(an_abandoned_match_is_not_stored),
        TERMINAL_TEST(an_error_restores_the_terminal_before_anything_is_lost),
        SCRATCH_TEST(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
