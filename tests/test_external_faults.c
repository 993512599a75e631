/* External games that misbehave, and what is left of them when kumite has gone. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define TWO_SEATS "{\"seats\": 2}"

enum { PATIENCE_MILLISECONDS = 30000, POLL_MILLISECONDS = 10 };

typedef struct {
    const char *deed, *message;
} Fault;

static const Fault FAULTS[] = {
    {"exit 3", "exited with status 3"},
    {"kill -KILL $$", "was ended by signal 9"},
    {"printf '{\"scores\": [0,'; exit", "exited with status 0"},
    {"head -c 70M /dev/zero", "flooded its output: over 64 MiB"},
    {"printf {; head -c 1100K /dev/zero; read -r never", "an answer ran past 1 MiB"},
    {"yes 'last words' | head -c 64M >&2; echo last words >&2; read -r never", "flooded its error output"},
    {"echo '{nonsense'", "answered {nonsense: it is not JSON"},
    {"echo '{\"scores\": [NaN, 0]}'", "it is not JSON"},
    {"echo '{\"scores\": [1]}'", "must be a list of 2"},
    {"echo '{\"scores\": [1, \"0\"]}'", "each score must be a number"},
    {"echo '{\"scores\": [0, 1], \"ticks\": -1}'", "\"ticks\" must be a whole number"},
    {"echo '{\"scores\": [0, 1], \"hash\": 5}'", "\"hash\" must be a string"},
    {"echo '{\"scores\": [0, 1], \"seed\": -1}'", "not the seed that it was given"},
};

static void write_game(const char *condition, const char *deed) {
    char *per_match = memory_printf("if %s; then echo last words >&2; %s; else win; fi", condition, deed);
    mock_game_write(TWO_SEATS, per_match);
    free(per_match);
}

static void test_a_fault_is_tried_again_and_never_scored(void **) {
    for (const Fault *fault = FAULTS; fault != FAULTS + COUNT_OF(FAULTS); fault++) {
        write_game("once", fault->deed);
        assert_has(command_output("kumite " MOCK_COMPARE " --games 4 --threads 1"), fault->message);
        assert_string_equal(command_output("wc -l < children"), "2\n");
        assert_string_equal(database_rows("kumite.db",
                                          "SELECT count(*), sum(outcome), status FROM results JOIN "
                                          "runs USING (run) WHERE seat = 0 GROUP BY run "
                                          "ORDER BY run DESC LIMIT 1"),
                            "4|4.0|done\n");
    }
}

static void test_a_second_fault_stops_the_run(void **) {
    /* The fifth match fails, and so does its second try. */
    write_game("echo $seed >> seeds; [ $(wc -l < seeds) -gt 4 ]", "printf '\\033\\377\\0' >&2; exit 3");
    Finished finished = command_run("kumite " MOCK_COMPARE " --games 20 --threads 1");
    assert_int_equal(finished.status, 1);
    assert_has(finished.error,
               "exited with status 3 without an answer\nits error output ends:\nlast words\n ?\n");
    char *seed = memory_printf("%ld\n", strtol(finished.error + strlen("kumite: seed "), nullptr, 10));
    assert_string_equal(command_output("tail -n +5 seeds | uniq"), seed);
    free(seed);
    assert_string_equal(
        database_rows("kumite.db",
                      "SELECT count(*), status FROM results JOIN runs USING (run) WHERE seat = 0"),
        "4|failed\n");
}

/* On a busy machine it is the greeting that comes too late, and the outcome is the same. */
static void test_a_game_that_never_answers_runs_out_of_time(void **) {
    mock_game_write(TWO_SEATS, "read -r never");
    command_fails("kumite " MOCK_COMPARE " --threads 1 --timeout 0.2", 1, "within the --timeout of 0.2 s");
}

static void test_bad_greetings_are_named(void **) {
    static const char *const CASES[][2] = {
        {"{\"seats\": 9}", "from 1 to 8"},
        {"{\"scores\": [1, 0]}", "needs \"seats\""},
        {"{\"seats\": 2, \"symmetric\": 1}", "true or false"},
        {"{\"seats\": 2, \"version\": 1.4}", "\"version\" must be a string"},
        {"{\"seats\": 2, \"version\": \"$$\"}", "has changed its seats, symmetry or version"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        mock_game_write(CASES[i][0], "exit");
        command_fails("kumite " MOCK_COMPARE " --threads 1", 1, CASES[i][1]);
    }
}

static void test_spare_answers_are_not_taken_for_results(void **) {
    mock_game_write(TWO_SEATS, "printf '{\"scores\": [1, 0]}\\n{\"scores\": [0, 1]}\\n'");
    command_fails("kumite " MOCK_COMPARE " --threads 1", 1, "more answers than it was asked for");
    assert_string_equal(
        database_rows("kumite.db", "SELECT count(*), sum(outcome) FROM results WHERE seat = 0"), "2|2.0\n");
}

static void test_chatter_and_long_lines_block_nothing(void **) {
    /* Each of these is more than a pipe holds. */
    mock_game_write("{\"seats\": 8}", "head -c 2M /dev/zero >&2; head -c 2M /dev/zero; echo; "
                                      "echo '{\"scores\": [1, 0, 0, 0, 0, 0, 0, 0]}'");
    command_output("(echo [weights]; seq -f '%%0100g = 1' 200) | tee a.ini > b.ini");
    command_output("kumite " MOCK_COMPARE " --games 2");
    assert_string_equal(command_output("wc -l < children"), "1\n");
}

static void await(const char *condition) {
    for (int waited = 0; command_run("%s", condition).status != 0; waited += POLL_MILLISECONDS) {
        if (waited > PATIENCE_MILLISECONDS)
            fail_msg("this never came true: %s", condition);
        usleep(POLL_MILLISECONDS * 1000);
    }
}

/* Behind the script stand two engines that ignore SIGTERM, one of them in a session of its own. */
#define ENGINES "trap '' TERM; sleep 100 & echo $! >> children; setsid sleep 100 & echo $! >> children; "
#define NONE_LEFT "for child in $(cat children); do [ ! -e /proc/$child ] || exit 1; done"

static int stop_a_hung_game(int signal_number) {
    mock_game_write(TWO_SEATS, ENGINES "wait");
    pid_t kumite = command_start(MOCK_COMPARE " --threads 3");
    await("[ $(wc -l < children) = 9 ]");
    assert_int_equal(command_run(NONE_LEFT).status, 1);
    kill(kumite, signal_number);
    return command_wait(kumite);
}

static void test_an_interruption_is_no_result_and_leaves_nobody(void **) {
    assert_int_equal(stop_a_hung_game(SIGINT), 130);
    command_output(NONE_LEFT);
    assert_string_equal(database_rows("kumite.db", "SELECT status, (SELECT count(*) FROM results) FROM runs"),
                        "interrupted|0\n");
}

static void test_nobody_outlives_a_kill(void **) {
    assert_int_equal(stop_a_hung_game(SIGKILL), 128 + SIGKILL);
    await(NONE_LEFT);
}

static void test_a_crash_is_seen_though_engines_hold_the_pipes(void **) {
    write_game("once", ENGINES "exit 3");
    assert_has(command_output("kumite " MOCK_COMPARE " --games 2"), "exited with status 3");
    command_output(NONE_LEFT);
}

static void test_restarts_use_up_no_descriptors(void **) {
    mock_game_write(TWO_SEATS, "win; read -r never; exit");
    assert_has(command_output("ulimit -n 32; kumite " MOCK_COMPARE " --games 40 --threads 1"),
               "failed 39 times");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_a_fault_is_tried_again_and_never_scored),
        SCRATCH_TEST(test_a_second_fault_stops_the_run),
        SCRATCH_TEST(test_a_game_that_never_answers_runs_out_of_time),
        SCRATCH_TEST(test_bad_greetings_are_named),
        SCRATCH_TEST(test_spare_answers_are_not_taken_for_results),
        SCRATCH_TEST(test_chatter_and_long_lines_block_nothing),
        SCRATCH_TEST(test_an_interruption_is_no_result_and_leaves_nobody),
        SCRATCH_TEST(test_nobody_outlives_a_kill),
        SCRATCH_TEST(test_a_crash_is_seen_though_engines_hold_the_pipes),
        SCRATCH_TEST(test_restarts_use_up_no_descriptors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
