/* Stored matches: playing them again, explaining their decisions, and watching them. */
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/view/reel.h"
#include "harness/view/scene.h"
#include "tests/support/browser.h"
#include "tests/support/terminal.h"
#include "tests/support/test.h"

#define SMALL_BATTLE "kumite compare tactics hard normal --games 1 --seed 1 --set units=8 --set time_limit=40"
#define AWKWARD_NAME "<script>alert(1)<!--`%s\"日本"

static void verify_every_match(int run) {
    command_output("count=$(kumite show %d --json | sed -n 's/^  \"matches\": \\([0-9]*\\).*/\\1/p'); [ "
                   "$count -gt 0 ] && "
                   "for n in $(seq 0 $((count - 1))); do kumite replay %d:$n --verify || exit; done",
                   run, run);
}

static void the_matches_of_every_command_play_again(void **) {
    command_output("kumite compare puzzle easy expert --games 2 --seed 1 --set garbage_points=5");
    command_output("kumite tune puzzle normal -o tuned.ini --games 12 --check 2 --seed 1");
    command_output("kumite sweep tactics normal --vary game.units=4..6:2 --vary options.think_period=5..9:4 "
                   "--games 2 --seed 1 --set time_limit=30");
    command_output("kumite compare nations hard normal --games 2 --seed 1 --set nations=3 --set minutes=1");
    for (int run = 1; run <= 4; run++)
        verify_every_match(run);
    assert_has(command_output("kumite replay 2:0 --verify"), "proposal");

    command_output(
        "kumite tune puzzle hard --set mode=solo -o solo.ini --decisions 12000 --check 0 --seed 1");
    char *match = memory_printf(
        "%s",
        database_rows("kumite.db", "SELECT '5:' || min(match) FROM results WHERE ending = 'cut short'"));
    assert_has(command_output("kumite replay -o cut.html %s", match), "(cut short)");
    free(match);
}

static void a_match_that_cannot_be_played_again_says_why(void **) {
    command_fails("kumite replay 1:0", 2, "no runs here yet");
    command_output("kumite compare puzzle easy normal --games 2 --seed 1");
    command_fails("kumite replay 1", 2, "RUN:N");
    command_fails("kumite replay 1:2", 2, "run 1 has no match 2; it has 2");
    command_fails("kumite replay 2:0", 2, "there is no run 2");
    command_fails("kumite replay 1:0 -o page.svg", 2, ".html");
    command_fails("kumite replay 1:0", 2, "needs a terminal");

    database_rows("kumite.db", "UPDATE match_rows SET hash = ~hash WHERE match = 1");
    command_fails("kumite replay 1:1 --verify", 1, "does not go as it did");
    command_fails("kumite explain --match 1:1 --decision 0", 1, "does not go as it did");
    database_rows("kumite.db", "UPDATE run_rows SET rules_version = 0");
    command_fails("kumite replay 1:0 --verify", 1, "under version 0 of the rules of puzzle");
    command_output("kumite show 1");
    database_rows("kumite.db", "UPDATE run_rows SET game = 'cmd:./game'");
    command_fails("kumite replay 1:0 --verify", 2, "external game");
}

static void a_plugin_with_no_stage_is_replayed_until_it_changes(void **) {
    command_output("kumite new game dice && cd dice && env -u MAKEFLAGS -u CFLAGS -u SANITIZE make");
    command_output("kumite compare dice/dice.so dice/bold.ini dice/timid.ini --games 2 --seed 1");
    assert_has(command_output("kumite replay 1:1 -o page.html"), "Wrote page.html");
    assert_has(command_output("kumite explain --match 1:1 --decision 1"), "Chosen: ");
    command_output("echo >> dice/dice.so");
    command_fails("kumite replay 1:1 --verify", 2, "dice.so");
}

static Reel *open_reel(const char *reference) {
    Problem problem;
    Reel *reel = reel_open("kumite.db", reference, &problem);
    assert_no_problem(reel, &problem);
    return reel;
}

/* Ties, noise and lookahead all draw on the player's random stream. Going backwards tests the keyframes. */
static void an_explanation_chooses_the_move_that_was_played(void **) {
    command_output("kumite compare puzzle easy expert --games 1 --seed 1");
    command_output(SMALL_BATTLE);
    command_output("kumite compare nations easy hard --games 1 --seed 1 --set minutes=1");
    for (const char *const *reference = (const char *const[]){"1:0", "2:1", "3:0", nullptr}; *reference;
         reference++) {
        Reel *reel = open_reel(*reference);
        for (size_t moment = reel->moment_count; moment-- > 0;) {
            Problem problem;
            json_t *explanation = reel_explain(reel, moment, nullptr, (Inquiry){.candidates = 1}, &problem);
            assert_no_problem(explanation, &problem);
            assert_string_equal(json_text_at(explanation, "chosen"), json_text_at(explanation, "played"));
            json_decref(explanation);
        }
        reel_destroy(reel);
    }
}

static void seeking_back_gives_the_state_that_playing_on_gave(void **) {
    command_output("kumite compare nations hard normal --games 1 --seed 1 --set minutes=1");
    Reel *reel = open_reel("1:0");
    size_t size = reel->recording.arena.shape.state_size;
    assert_int_equal(reel->ticks, 600);
    reel_seek(reel, 255);
    reel_seek(reel, 300);
    void *state = memcpy(memory_aligned(size), reel->shown.playhead.state, size);
    reel_seek(reel, 9999);
    assert_true(reel->shown.playhead.over);
    reel_seek(reel, 300);
    assert_memory_equal(state, reel->shown.playhead.state, size);
    free(state);
    reel_destroy(reel);
}

static void a_sprite_slides_unless_it_leaps(void **) {
    Scene *scene = scene_create(&(Shape){.canvas_width = 40, .canvas_height = 9});
    Sprite *sprite = &scene->canvas.sprites[7];
    *sprite = (Sprite){.spot = {2, 2}, .text = "K", .slide_ticks = 10};
    scene_follow(scene, 100, true);
    sprite->spot = (Spot){6, 2};
    scene_follow(scene, 101, true);
    assert_true(scene_position(scene, 7, 101).x == 2 && scene_position(scene, 7, 106).x == 4 &&
                scene_position(scene, 7, 120).x == 6);
    sprite->spot = (Spot){39, 2};
    scene_follow(scene, 121, true);
    assert_true(scene_position(scene, 7, 121).x == 39);
    scene_destroy(scene);
}

/* The first decision that has a cell and a runner-up. */
static size_t find_open_decision() {
    Reel *reel = open_reel("1:0");
    size_t moment = 0;
    while (reel->moments[moment].spot.x < 0 || reel->moments[moment].decision.seat != 0)
        moment++;
    reel_destroy(reel);
    return moment;
}

static void explain_gives_the_parts_the_margin_and_a_map(void **) {
    command_output(SMALL_BATTLE);
    size_t moment = find_open_decision();
    const json_t *explanation =
        command_json("kumite explain tactics hard --match 1:0 --decision %zu --json --map steps", moment);
    const json_t *candidates = json_object_get(explanation, "candidates"),
                 *chosen = json_array_get(candidates, 0);
    assert_null(json_object_get(explanation, "asked"));
    double lead = json_figure_at(chosen, "score") - json_figure_at(json_array_get(candidates, 1), "score");
    assert_float_equal(json_figure_at(explanation, "margin"), lead, 1e-3);
    double sum = 0;
    json_t *parts = json_object_get(chosen, "contributions");
    for (void *at = json_object_iter(parts); at; at = json_object_iter_next(parts, at))
        sum += json_figure_at(json_object_get(chosen, "features"), json_object_iter_key(at)) *
               json_figure_at(json_object_get(explanation, "weights"), json_object_iter_key(at));
    assert_float_equal(sum, json_figure_at(chosen, "score"), 1e-2);
    const json_t *map = json_object_get(explanation, "map"),
                 *cell = json_array_get(json_object_get(map, "cells"), 0);
    char place[32];
    snprintf(place, sizeof place, "to %d,%d ", (int)json_whole_at(cell, "x"), (int)json_whole_at(cell, "y"));
    assert_has(json_text_at(explanation, "chosen"), place);
    assert_true(json_figure_at(map, "low") == 0 && json_figure_at(map, "high") >= 2);

    const char *text = command_output("kumite explain --match 1:0 --decision %zu", moment);
    assert_has(text, "leader 0 of hard");
    assert_has(text, "Margin: ");
    assert_has(text, "Map of score");
    assert_has(command_output("kumite explain tactics easy --match 1:0 --decision %zu", moment),
               "what easy would have done");
    command_fails("kumite explain --match 1:0", 2, "from --decision 0 to ");
    command_fails("kumite explain --match 1:0 --decision 999999", 2, "--decision");
    command_fails("kumite explain --match 1:0 --decision 0 --map treat", 2, "did you mean 'threat'");
    command_fails("kumite explain puzzle hard --match 1:0 --decision 0", 2, "is of tactics, not puzzle");
    command_fails("kumite explain --match 1:0 --decision 0 --set units=4", 2, "its own options");
}

static void store_a_battle_with_an_awkward_name() {
    scratch_write(AWKWARD_NAME ".ini", "extends = hard\n");
    command_output("kumite compare tactics '%s.ini' normal --games 1 --seed 1 --set time_limit=20",
                   AWKWARD_NAME);
}

/* The change of speed shows on the status line, and so only once the map above it is up to date. */
static void check_camera(const char *keys, const char *slower, const char *seen, const char *unseen) {
    terminal_press(keys);
    terminal_press("-");
    const char *screen = terminal_await(slower, nullptr);
    assert_has(screen, seen);
    assert_null(strstr(screen, unseen));
}

static void the_terminal_pauses_steps_seeks_scrolls_and_explains(void **) {
    store_a_battle_with_an_awkward_name();
    terminal_start(80, 24, "replay 1:0");
    terminal_await("0 <script>alert(1)<!--`%s\"日", nullptr);
    terminal_press(", 0");
    terminal_await("paused  x1    tick 0/200", nullptr);
    terminal_press(". . . , +");
    terminal_await("paused  x2    tick 2/200", nullptr);
    terminal_press("5 ]");
    assert_has(terminal_await("tick 111/200", nullptr), "leader 0, decision");
    assert_has(terminal_tmux("capture-pane -p -e"), "48;5;75m");
    terminal_press("m");
    terminal_await("map: score", nullptr);
    terminal_press("Tab");
    terminal_await("archer 1, decision", nullptr);

    /* At the start, the armies are too far apart for one window. */
    terminal_press("0");
    check_camera("-N 15 S-Left", "paused  x1 ", "M A R K", "k r a m");
    check_camera("-N 15 S-Right", "paused  x0.5 ", "k r a m", "M A R K");

    /* At the end, Space starts again. */
    terminal_click(78, 22);
    terminal_await("Match 1:0 of tactics: ", nullptr);
    terminal_press("Space Space -");
    assert_null(strstr(terminal_await("paused  x0.25", nullptr), "tactics: "));
    terminal_press("q");
    assert_has(terminal_await_exit(0), "Next: kumite explain --match 1:0");
}

/* The middle and right buttons, and a wheel that is turned or tilted. */
static void other_mouse_buttons_do_not_stop_the_clock(void **) {
    command_output(SMALL_BATTLE);
    terminal_start(80, 24, "replay 1:0");
    terminal_await("Match 1:0", nullptr);
    terminal_press("+ + + + + +");
    for (const int *button = (const int[]){1, 2, 64, 65, 66, 67, 0}; *button; button++) {
        terminal_press(", 0");
        terminal_await("paused  x64   tick 0/", nullptr);
        char keys[64];
        snprintf(keys, sizeof keys, "-l ' \033[<%1$d;9;9M\033[<%1$d;9;9m'", *button);
        terminal_press(keys);
        terminal_await("Match 1:0 of tactics: ", nullptr);
    }
    terminal_press("q");
    terminal_await_exit(0);
}

static void the_terminal_is_restored_after_ctrl_c(void **) {
    command_output(SMALL_BATTLE);
    terminal_start(80, 24, "replay 1:0");
    terminal_await("Match 1:0", nullptr);
    terminal_tmux("resize-window -x 60 -y 20");
    terminal_await("Paused: the window is 60 by 20", nullptr);
    terminal_tmux("resize-window -x 100 -y 30");
    terminal_await("paused ", nullptr);
    terminal_press("C-c");
    terminal_await_exit(130);
}

static void the_terminal_is_restored_after_a_crash(void **) {
    command_output(SMALL_BATTLE);
    terminal_start(80, 24, "replay 1:0");
    terminal_await("Match 1:0", nullptr);
    command_output("kill -ABRT $(cat pid)");
    terminal_await_exit(134);
}

static void a_small_window_gets_a_message(void **) {
    command_output(SMALL_BATTLE);
    terminal_start(70, 24, "replay 1:0");
    assert_has(terminal_await_exit(2), "the window is 70 by 24, and this needs 80 by 24");
}

static void the_page_plays_in_a_browser(void **) {
    store_a_battle_with_an_awkward_name();
    command_output("kumite replay 1:0 -o page.html");
    assert_int_equal(command_run("grep -E '(src|href)=|https?:|url\\(|@import' page.html").status, 1);
    const char *seen = browser_run(
        "page.html",
        "const text = id => $(id).textContent, picture = () => $('canvas').toDataURL();\n"
        "const seek = to => { $('seek').value = to; $('seek').dispatchEvent(new Event('input')); };\n"
        "const seen = [text('players'), document.scripts.length + ' scripts', text('play')];\n"
        "$('play').click(); seek(100); const first = picture();\n"
        "$('on').click(); seen.push(text('time'));\n"
        "seek(200); seen.push('end: ' + text('verdict'), 'moved ' + (picture() !== first));\n"
        "seek(101); $('back').click(); seen.push('same ' + (picture() === first));\n"
        "const box = $('canvas').getBoundingClientRect(), unit = sprites.get(65);\n"
        "$('canvas').dispatchEvent(new MouseEvent('click', {clientX: box.left + (unit.x + 0.5) * size,\n"
        "                                                   clientY: box.top + (unit.y + 0.5) * size}));\n"
        "seen.push(text('decider'), text('reasons'));\n"
        "return seen.join('|');");
    assert_has(seen, "0  " AWKWARD_NAME "1  normal|6 scripts|Pause|tick 101/200|end: ");
    assert_has(seen, "(time limit)|moved true|same true|archer 1, decision ");
    assert_has(seen, "goal_distance");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_matches_of_every_command_play_again),
        SCRATCH_TEST(a_match_that_cannot_be_played_again_says_why),
        SCRATCH_TEST(a_plugin_with_no_stage_is_replayed_until_it_changes),
        SCRATCH_TEST(an_explanation_chooses_the_move_that_was_played),
        SCRATCH_TEST(seeking_back_gives_the_state_that_playing_on_gave),
        cmocka_unit_test(a_sprite_slides_unless_it_leaps),
        SCRATCH_TEST(explain_gives_the_parts_the_margin_and_a_map),
        TERMINAL_TEST(the_terminal_pauses_steps_seeks_scrolls_and_explains),
        TERMINAL_TEST(other_mouse_buttons_do_not_stop_the_clock),
        TERMINAL_TEST(the_terminal_is_restored_after_ctrl_c),
        TERMINAL_TEST(the_terminal_is_restored_after_a_crash),
        TERMINAL_TEST(a_small_window_gets_a_message),
        SCRATCH_TEST(the_page_plays_in_a_browser),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
