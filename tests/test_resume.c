/* Stopping a run in every way, and going on with it. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "games/random.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/dice.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define DICE_TUNE "tune ./dice.so idle.ini -o out.ini --games 600 --check 100"
#define EVERYTHING                                                                                     \
    "SELECT * FROM results; SELECT * FROM coefficients; SELECT * FROM tuning_progress; SELECT status " \
    "FROM runs"

static const char *rows(const char *sql) {
    return database_rows("kumite.db", sql);
}

/* All that a finished run leaves behind, but for its times. */
static char *outcome() {
    char *shown = memory_printf(
        "%s",
        command_output(
            "kumite show --json > shown || exit; grep -v '\"finished\"' shown; cat out.ini out/* || true"));
    char *all = memory_printf("%s%s", shown, rows(EVERYTHING));
    free(shown);
    return all;
}

static void assert_resumes_to(const char *options, const char *expected) {
    command_output("rm -rf out out.ini; kumite resume %s", options);
    char *resumed = outcome();
    assert_true(strcmp(resumed, expected) == 0);
    free(resumed);
}

/* Leaves the database as a kill would have, at the start of the seed that this match belongs to. */
static void cut_at(uint32_t match) {
    char *sql = memory_printf(
        "CREATE TEMP TABLE cut AS SELECT match - match %% matches_per_seed AS first, contest "
        "    FROM match_rows JOIN contest_rows USING (contest) WHERE match = %u;"
        "DELETE FROM match_rows WHERE match >= (SELECT first FROM cut);"
        "DELETE FROM seat_rows WHERE match >= (SELECT first FROM cut);"
        "DELETE FROM proposal_rows WHERE -proposal NOT IN (SELECT agent FROM seat_rows);"
        "DELETE FROM checkpoint_rows WHERE games > (SELECT first FROM cut);"
        "DELETE FROM contest_rows WHERE contest > (SELECT contest FROM cut) "
        "    AND role <> (SELECT role FROM contest_rows JOIN cut USING (contest)) AND role = 'check';"
        "UPDATE run_rows SET status = 'running', finished = NULL",
        match);
    rows(sql);
    free(sql);
}

static void test_every_kind_of_run_goes_on_from_anywhere(void **) {
    static const char *const COMMANDS[] = {
        "compare puzzle easy normal --games 20",
        DICE_COMPARE " keen.ini --sprt 0,40 --set swap=1 --threads 7",
        DICE_COMPARE " keen.ini --games 100 --set seats=1",
        DICE_COMPARE " --games 100 --set seats=5",
        DICE_TUNE " --set swap=1",
        DICE_TUNE " --against keen.ini --method cma-es",
        DICE_TUNE " --set seats=1 --decisions 20000",
        "sweep ./dice.so idle.ini --vary pips=0..3:0.01 --games 2 --check 50",
        "sweep ./dice.so idle.ini --vary game.seats=2,3 --vary place=0..1 --samples 5 --games 20",
        "calibrate ./dice.so keen.ini --against idle.ini --win-rate 40 --within 8 -o out",
        "tune " MOCK_GAME " a.ini -o out.ini --games 100 --check 20",
    };
    dice_set_out();
    mock_game_write("{\"seats\": 2}", "echo \"{\\\"scores\\\": [$((seed % 3)), 1]}\"");
    Random random = random_stream(8, 0);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        print_message("%s\n", COMMANDS[i]);
        const json_t *run =
            command_json("rm -rf kumite.db out out.ini; kumite %s --seed 5 --json", COMMANDS[i]);
        uint32_t matches = (uint32_t)json_whole_at(run, "matches");
        char *expected = outcome();
        cut_at(random_below(&random, matches));
        assert_resumes_to("--threads 1", expected);
        cut_at(matches - 1);
        assert_resumes_to("--threads 3", expected);
        free(expected);
    }
}

static void test_real_kills_change_nothing(void **) {
    assert_has(
        command_output("python3 '%s/tests/bench/kills.py' \"$KUMITE\" --kills 5 --size 0.03", scratch_home()),
        "every resumed run is equal");
}

static void test_the_agent_files_and_the_folder_are_not_needed(void **) {
    dice_set_out();
    command_output("mkdir work else && mv *.ini work && cd work && "
                   "kumite tune ../dice.so idle.ini -o out.ini --games 600 --db ../kumite.db && "
                   "mv out.ini ../first && rm idle.ini && echo broken > keen.ini");
    cut_at(300);
    Finished resumed =
        command_run("cd else && kumite resume --db ../kumite.db && cmp ../first ../work/out.ini");
    assert_int_equal(resumed.status, 0);
    assert_has(resumed.error, "/work.");
    assert_has(resumed.out, "keen.ini, which has changed since the run began");
    assert_has(command_output("cat first"), "# Takes what lies near.\r\nextends = keen.ini\r\n");

    cut_at(300);
    command_output("kumite resume --folder else && test -f else/out.ini");
    cut_at(300);
    assert_has(command_output("rm -r work && kumite resume 2>&1 && test -f out.ini"), "goes on here");
}

static void test_a_preset_that_has_changed_is_warned_of(void **) {
    scratch_write("mine.ini", "extends = Normal\n");
    assert_null(strstr(command_output("kumite tune puzzle mine.ini -o out.ini --games 40 --check 0 --seed 1"),
                       "Warning"));
    cut_at(20);
    rows("UPDATE source_rows SET text = '; As it once was.' || char(10) || text WHERE depth = 1");
    assert_has(command_output("kumite resume"), "which has changed since the run began");
}

static void test_a_kill_loses_only_the_match_in_play(void **) {
    mock_game_write("{\"seats\": 2}",
                    "echo >> played; [ -e free ] || [ $(wc -l < played) -lt 8 ] || sleep 100; win");
    pid_t player = command_start(MOCK_COMPARE " --games 20 --threads 1");
    database_await("kumite.db", "SELECT 1 FROM results WHERE match = 5");
    assert_string_equal(json_text_at(command_json("kumite show --json"), "status"), "running");
    command_fails("kumite resume", 2, "another kumite is at work on run 1");
    command_fails("kumite delete 1", 2, "another kumite is at work on run 1");
    command_output("kumite compare puzzle easy easy --games 2");
    assert_string_equal(rows("SELECT status FROM runs"), "running\ndone\n");

    kill(player, SIGKILL);
    assert_int_equal(command_wait(player), 128 + SIGKILL);
    assert_has(command_output("kumite runs"), "interrupted");
    assert_has(command_output("kumite show 1"), "Next: kumite resume 1");
    command_output("kumite compare puzzle easy easy --games 2");
    assert_string_equal(rows("SELECT status FROM runs"), "interrupted\ndone\ndone\n");
    assert_string_equal(rows("SELECT count(DISTINCT match) FROM results WHERE run = 1"), "6\n");
    assert_string_equal(command_output("touch free; rm played; kumite resume 1 > shown; wc -l < played"),
                        "14\n");
    assert_has(command_output("kumite resume 1"), "Run 1 is already finished");
}

static void test_an_interruption_shows_whole_seeds_and_the_way_on(void **) {
    dice_set_out();
    pid_t player =
        command_start(DICE_COMPARE " --games 100000000 --set swap=1 --set rounds=200 --db 'my runs'");
    database_await("my runs", "SELECT 1 FROM results LIMIT 1");
    kill(player, SIGINT);
    assert_int_equal(command_wait(player), 130);
    char *games = memory_printf(
        "%s", database_rows("my runs", "SELECT printf(', %d games,', count(DISTINCT match)) FROM results"));
    games[strlen(games) - 1] = '\0';
    const char *shown = command_output("cat background");
    assert_has(shown, games);
    assert_has(shown, "95% interval");
    assert_has(shown, "kumite resume 1 --db 'my runs'");
    assert_string_equal(database_rows("my runs", "SELECT DISTINCT count(*) FROM results GROUP BY seed"),
                        "4\n");
    free(games);
}

static void test_an_interruption_stops_a_match_that_would_take_hours(void **) {
    dice_set_out();
    pid_t player = command_start(DICE_COMPARE " --set rounds=2000000000 --set seats=8");
    database_await("kumite.db", "SELECT 1 FROM runs");
    /* Two at once, as timeout(1) sends them. They differ, so as not to merge while the process is stopped. */
    static const int SIGNALS[] = {SIGSTOP, SIGINT, SIGTERM, SIGCONT};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        kill(player, SIGNALS[i]);
    assert_int_equal(command_wait(player), 130);
    assert_string_equal(rows("SELECT status, (SELECT count(*) FROM results) FROM runs"), "interrupted|0\n");
}

static void test_a_file_size_limit_is_a_clear_failure_and_loses_nothing(void **) {
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games 20000 --seed 1");
    char *expected = outcome();
    Finished stopped =
        command_run("rm kumite.db; ulimit -f 1000; kumite " DICE_COMPARE " --games 20000 --seed 1");
    assert_int_equal(stopped.status, 1);
    assert_has(stopped.error, "kumite.db: File too large\nTo go on from what is stored: kumite resume 1");
    assert_string_equal(rows("PRAGMA integrity_check"), "ok\n");
    command_output("kumite resume");
    char *resumed = outcome();
    assert_true(strcmp(strstr(resumed, "\"matches\""), strstr(expected, "\"matches\"")) == 0);
    free(resumed);
    free(expected);
}

static void test_an_output_that_could_not_be_written_is_written_without_playing(void **) {
    mock_game_write("{\"seats\": 2}", "echo >> played; mkdir -p out.ini; win");
    command_fails("kumite tune " MOCK_GAME " a.ini -o out.ini --games 20 --check 4", 1, "kumite resume 1");
    command_fails("kumite resume", 2, "out.ini: cannot write it");
    assert_has(command_output("rm -r out.ini played; kumite resume; test ! -e played; cat out.ini"),
               "Power = 40");
    assert_string_equal(rows("SELECT status FROM runs"), "done\n");
}

static void test_faults_are_counted_across_a_stop(void **) {
    mock_game_write("{\"seats\": 2}", "once && exit; win");
    command_output("kumite " MOCK_COMPARE " --games 8");
    cut_at(4);
    assert_has(command_output("rmdir once; kumite resume"), "The game failed 2 times");
}

/* The database is changed, since this program cannot be. */
static void assert_refused(const char *change, const char *message) {
    command_output("cp kept.db kumite.db");
    rows(change);
    command_output("cp kumite.db before.db");
    command_fails("kumite resume", 2, message);
    command_output("cmp before.db kumite.db");
}

static void test_what_has_changed_is_refused_by_name_and_untouched(void **) {
    dice_set_out();
    command_output("kumite " DICE_TUNE " --seed 1");
    cut_at(400);
    command_output("cp kumite.db kept.db");
    assert_refused("UPDATE run_rows SET rules_version = 7",
                   "cannot resume run 1: the rules of the game 'dice' have changed since the run began: they "
                   "were version 7");
    assert_refused("UPDATE run_rows SET details = replace(details, 'dice.so)\":1', 'dice.so)\":4')",
                   "dice.so)' has changed since the run began: it was version 4");
    assert_refused("UPDATE run_rows SET options = json_set(options, '$.rounds', 3)", "the option 'rounds'");
    assert_refused("UPDATE match_rows SET seed = seed + 1 WHERE match = 123",
                   "differently from the one that began it, from match 123 on");
    assert_refused(
        "UPDATE proposal_rows SET steps = json_set(steps, '$[1]', (steps ->> 1) + 500) WHERE proposal = 21",
        "from match 10 on");
    assert_refused("UPDATE agent_rows SET definition = replace(definition, '2', '3')", "from agent 0 on");
    assert_refused("UPDATE contest_rows SET seats = 3", "from contest 0 on");
    assert_refused("UPDATE run_rows SET words = replace(words, '600', '200')", "plans the run differently");
    assert_refused("UPDATE run_rows SET status = 'deleting'", "partly deleted");
    assert_refused("UPDATE run_rows SET words = '[\"runs\"]'", "'kumite runs' cannot be resumed");

    command_output("cp kept.db kumite.db; echo >> dice.so");
    command_fails("kumite resume", 2, "dice.so: it has changed since the run");
    command_fails("rm dice.so; kumite resume", 2, "dice.so: No such file");
}

static void test_another_lookahead_is_refused_only_where_it_plays_otherwise(void **) {
    dice_set_out();
    for (int depth = 2; depth <= 3; depth++) {
        command_output(
            "rm -f kumite.db; kumite sweep ./dice.so keen.ini --vary search.depth=1,%d --games 4 --check 0",
            depth);
        cut_at(4);
        command_output("kumite resume");
        cut_at(4);
        rows("UPDATE run_rows SET details = json_remove(details, '$.lookahead_version')");
        if (depth == 2)
            command_output("kumite resume");
        else
            command_fails("kumite resume", 2, "lookahead has changed since the run began");
    }
}

static void test_another_version_of_an_external_game_is_refused(void **) {
    mock_game_write("{\"seats\": 2, \"version\": \"1.4\"}", "win");
    command_output("kumite " MOCK_COMPARE " --games 8");
    cut_at(4);
    mock_game_write("{\"seats\": 2, \"version\": \"1.5\"}", "win");
    command_fails("kumite resume", 2,
                  "game.sh' has changed since the run began: its version was '1.4', and is now '1.5'");
}

static void test_another_rounding_is_not_refused(void **) {
    dice_set_out();
    command_output("kumite tune ./dice.so idle.ini -o out.ini --games 600 --check 100 --seed 1");
    cut_at(650);
    rows("UPDATE proposal_rows SET steps = json_set(steps, '$[0]', (steps ->> 0) + 1);"
         "UPDATE agent_rows SET definition = rtrim(definition, char(10)) || '0001' || char(10) WHERE agent > "
         "0");
    assert_int_equal(json_whole_at(command_json("kumite resume --json"), "matches"), 700);
}

static void test_there_must_be_a_run_to_resume(void **) {
    command_fails("kumite resume", 2, "there are no runs here yet");
    assert_int_not_equal(access("kumite.db", F_OK), 0);
    command_fails("kumite compare puzzle easy easy --games 2; kumite resume 2", 2, "there is no run 2");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_every_kind_of_run_goes_on_from_anywhere),
        SCRATCH_TEST(test_real_kills_change_nothing),
        SCRATCH_TEST(test_the_agent_files_and_the_folder_are_not_needed),
        SCRATCH_TEST(test_a_preset_that_has_changed_is_warned_of),
        SCRATCH_TEST(test_a_kill_loses_only_the_match_in_play),
        SCRATCH_TEST(test_an_interruption_shows_whole_seeds_and_the_way_on),
        SCRATCH_TEST(test_an_interruption_stops_a_match_that_would_take_hours),
        SCRATCH_TEST(test_a_file_size_limit_is_a_clear_failure_and_loses_nothing),
        SCRATCH_TEST(test_an_output_that_could_not_be_written_is_written_without_playing),
        SCRATCH_TEST(test_faults_are_counted_across_a_stop),
        SCRATCH_TEST(test_what_has_changed_is_refused_by_name_and_untouched),
        SCRATCH_TEST(test_another_lookahead_is_refused_only_where_it_plays_otherwise),
        SCRATCH_TEST(test_another_version_of_an_external_game_is_refused),
        SCRATCH_TEST(test_another_rounding_is_not_refused),
        SCRATCH_TEST(test_there_must_be_a_run_to_resume),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
