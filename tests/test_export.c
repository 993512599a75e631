/* `kumite export`, end to end. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/random.h"
#include "harness/output/buffer.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

/* A solo game that ends as the file "ending" says. */
static void play_with_ending(const char *ending_as_json) {
    scratch_write("ending", ending_as_json);
    scratch_write("game.sh", "read -r line; echo '{\"seats\": 1}'\n"
                             "while read -r line; do\n"
                             "    printf '{\"scores\": [-2.5], \"ending\": %s}\\n' \"$(cat ending)\"\n"
                             "done\n");
    scratch_write("a.ini", "[weights]\nx = 1\n");
    command_output("kumite compare 'cmd:sh game.sh' a.ini --games 1");
}

static void test_rows_are_those_of_the_view(void **) {
    command_output(
        "kumite compare puzzle easy normal --games 700 && kumite compare puzzle easy easy --games 2");
    const char *csv = command_output("kumite export 1 | tr , '|' | cut -d '|' -f 1-7,10-14");
    const char *heading =
        "run|match|seed|seat|agent|agent_hash|rank|ticks|decisions|candidates|ending|hash\n";
    assert_memory_equal(csv, heading, strlen(heading));
    assert_string_equal(csv + strlen(heading),
                        database_rows("kumite.db",
                                      "SELECT run, match, seed, seat, agent, agent_hash, rank, ticks, "
                                      "decisions, candidates, ending, hash FROM results "
                                      "WHERE run = 1 ORDER BY match, seat"));
    assert_int_equal(json_array_size(json_object_get(command_json("kumite export 1 --json"), "rows")), 1400);
    assert_int_equal(json_whole_at(command_json("kumite export --format json"), "run"), 2);
    assert_has(command_output("kumite export 1 --view win_rates"), "\n1,easy,normal,700,");
    assert_int_equal(
        json_array_size(json_object_get(command_json("kumite export --view sweep_points --json"), "rows")),
        0);
}

static void test_text_stays_text(void **) {
    static const char *const CASES[][2] = {
        {"\"=1+1\"", ",\"'=1+1\","}, {"\"+1\"", ",\"'+1\","},
        {"\"-1\"", ",\"'-1\","},     {"\" @a\"", ",\"' @a\","},
        {"\"a,b\"", ",\"a,b\","},    {"\"say \\\"hi\\\"\\r\\n\\\\\"", ",\"say \"\"hi\"\"\r\n\\\","},
        {"\"a=b é\"", ",a=b é,"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        play_with_ending(CASES[i][0]);
        const char *csv = command_output("kumite export");
        assert_has(csv, CASES[i][1]);
        assert_has(csv, ",,-2.5,,");
        json_t *typed = json_loads(CASES[i][0], JSON_DECODE_ANY, nullptr);
        const json_t *row = json_array_get(json_object_get(command_json("kumite export --json"), "rows"), 0);
        assert_true(json_equal(json_object_get(row, "ending"), typed));
        assert_true(json_is_null(json_object_get(row, "hash")));
        json_decref(typed);
    }
}

static void test_numbers_read_back_exactly(void **) {
    Buffer text = {};
    const double PLAIN[] = {40, -0.1, 0, 0.000005, 0.000001, 2.802382e-5, 1e-7, 16777217, 1e100};
    for (size_t i = 0; i < COUNT_OF(PLAIN); i++) {
        buffer_add_number(&text, PLAIN[i]);
        buffer_add(&text, " ");
    }
    buffer_add_whole(&text, INT64_MIN);
    assert_string_equal(
        text.text, "40 -0.1 0 0.000005 0.000001 2.802382e-05 1e-07 16777217 1e+100 -9223372036854775808");
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        double value = (double)((int64_t)random_next(&random) >> random_below(&random, 64)) /
                       (i % 2 ? 1000 : 1 + random_below(&random, 100000));
        text.size = 0;
        buffer_add_number(&text, value);
        assert_true(strtod(text.text, nullptr) == value);
        value = nextafter(pow(10, i % 25 - 8), i % 2 ? 0 : INFINITY);
        text.size = 0;
        buffer_add_number(&text, value);
        assert_true(strtod(text.text, nullptr) == value);
    }
    free(text.text);
}

static void test_floats_take_as_few_digits_as_printf_needs(void **) {
    Random random = {2};
    for (int i = 0; i < 100000; i++) {
        float value = (float)ldexp((int32_t)random_next(&random), -(int)random_below(&random, 100));
        char text[32] = "nan";
        for (int digits = 6; strtof(text, nullptr) != value; digits++)
            snprintf(text, sizeof text, "%.*g", digits, value);
        json_t *number = json_of_float(value);
        assert_true(json_real_value(number) == strtod(text, nullptr));
        json_decref(number);
    }
}

static void test_files_are_replaced_whole_or_not_at_all(void **) {
    command_output("kumite compare puzzle easy easy --games 2000");
    assert_string_equal(json_text_at(command_json("kumite export -o r.json && cat r.json"), "view"),
                        "results");
    scratch_write("r.csv", "old");
    command_fails("(ulimit -f 128; kumite export -o r.csv)", 1, "cannot write the rows: File too large");
    assert_string_equal(command_output("cat r.csv; ls -A | grep tmp; true"), "old");
    command_output("kumite export -o r.csv && kumite export | cmp - r.csv");
    command_fails("kumite export > /dev/full", 1, "No space left");
    command_fails("kumite export -o kumite.db", 2, "that is the database");
    command_fails("cp kumite.db other.db; kumite export -o other.db", 2, "that is a database");
    command_fails("kumite export -o r.csv --json", 2, "asks for CSV");
    command_fails("kumite export 7", 2, "there is no run 7");
    command_fails("kumite export --view result", 2, "did you mean 'results'");
    database_rows("kumite.db", "UPDATE run_rows SET status = 'deleting'");
    command_fails("kumite export -o r.csv", 2, "partly deleted");
}

static void test_an_agent_is_exported_as_a_player(void **) {
    scratch_write("base.ini", "[weights]\nMaxHp = 16777217 fixed\ngone = 1\n");
    scratch_write("a.ini", "extends = base.ini\n[weights]\ngone = off\nkeep \"away\" = -0.1 tune -1..1\n");
    assert_string_equal(command_output("kumite export --agent a.ini -o a.json && cat a.json"),
                        "{\"name\":\"a\",\"weights\":{\"keep \\\"away\\\"\":-0.1,\"MaxHp\":16777217}}\n");

    scratch_write("mine.ini", "game = tactics\nextends = expert\n[weights]\ndamage = 12.5\n");
    scratch_write("heir.ini", "extends = mine.ini\n");
    const json_t *weights = json_object_get(command_json("kumite export --agent heir.ini"), "weights");
    assert_true(json_figure_at(weights, "damage") == 12.5);
    assert_int_equal(json_object_size(command_json("kumite export --agent expert --game tactics")), 2);
    assert_has(command_run("kumite export --agent mine.ini").error, "the weights alone");
    command_fails("kumite export --agent mine.ini -o mine.ini", 2, "the name of an agent file");
    assert_has(command_output("cat mine.ini"), "extends = expert");
    command_fails("kumite export --agent mine.ini -o mine.csv", 2, "JSON only");
    command_fails("kumite export --agent normal", 2, "add --game");
    command_fails("kumite export 1 --agent a.ini", 2, "not both");
    assert_int_not_equal(access("kumite.db", F_OK), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_rows_are_those_of_the_view),
        SCRATCH_TEST(test_text_stays_text),
        cmocka_unit_test(test_numbers_read_back_exactly),
        cmocka_unit_test(test_floats_take_as_few_digits_as_printf_needs),
        SCRATCH_TEST(test_files_are_replaced_whole_or_not_at_all),
        SCRATCH_TEST(test_an_agent_is_exported_as_a_player),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
