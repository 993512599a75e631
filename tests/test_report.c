/* `kumite report` end to end, and the verdicts that it shares with the terminal. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/output/table.h"
#include "harness/print/verdict.h"
#include "harness/summary/endings.h"
#include "tests/support/browser.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

/* Takes JSON with single quotes, for a comparison that is done unless it says otherwise. */
static void assert_verdict(const char *members, const char *expected) {
    char *text = memory_printf("{'command': 'compare', 'status': 'done', %s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *summary = json_loads(text, 0, nullptr);
    assert_non_null(summary);
    json_t *lines = table_capture(print_verdict, summary);
    char said[1000] = "";
    for (size_t i = 0; i < json_array_size(lines); i++)
        snprintf(said + strlen(said), sizeof said - strlen(said), "%s%s", i ? "|" : "",
                 json_string_value(json_array_get(lines, i)));
    json_decref(lines);
    json_decref(summary);
    free(text);
    assert_string_equal(said, expected);
}

#define AHEAD(a, b) "{'a': '" #a "', 'b': '" #b "', 'score': 0.7, 'score_lo': 0.6, 'score_hi': 0.8}"
#define LEVEL(a, b) "{'a': '" #a "', 'b': '" #b "', 'score': 0.55, 'score_lo': 0.45, 'score_hi': 0.65}"
#define BEHIND(a, b) "{'a': '" #a "', 'b': '" #b "', 'score': 0.3, 'score_lo': 0.2, 'score_hi': 0.4}"

static void test_verdicts_claim_only_what_the_intervals_show(void **) {
    assert_verdict("'pairings': [" BEHIND(x, y) "]",
                   "x is clearly weaker than y: it scores 30.0% (20.0% to 40.0%).");
    assert_verdict("'pairings': [" LEVEL(x, y) "]",
                   "These games do not tell x from y: x scores 55.0% (45.0% to 65.0%).");
    assert_verdict("'pairings': [{'a': 'x', 'b': 'y', 'score': 1, 'score_lo': null, 'score_hi': null}]",
                   "These games do not tell x from y: x scores 100.0%.");
    assert_verdict("'pairings': [" BEHIND(x, y) "," AHEAD(x, z) "," AHEAD(y, z) "]",
                   "From strongest to weakest: y, x, z. Each clearly beats all that follow it.");
    assert_verdict(
        "'pairings': [" AHEAD(x, y) "," AHEAD(x, z) "," LEVEL(y, z) "]",
        "x is the strongest: it clearly beats each of the others.|These games do not settle y v z.");
    assert_verdict("'pairings': [" AHEAD(x, y) "," BEHIND(x, z) "," AHEAD(y, z) "]",
                   "No agent clearly beats all the others.");
    assert_verdict(
        "'pairings': [" AHEAD(x, p) "," AHEAD(x, q) "," LEVEL(x, r) "," BEHIND(x, s) "]",
        "x is clearly stronger than p and q.|x is not clearly apart from r.|x is clearly weaker than s.");
    assert_verdict("'status': 'interrupted', 'pairings': [" AHEAD(x, y) "]",
                   "No verdict yet: the run is not finished.");
    assert_verdict(
        "'status': 'running', 'sprt': {'elo0': 0, 'elo1': 5}, "
        "'pairings': [{'a': 'x', 'b': 'y', 'llr': 1, 'verdict': 'inconclusive'}]",
        "x against y: no verdict yet between 0 and 5 Elo (LLR 1.00).|A test that stops early biases "
        "its own scores and intervals: trust the verdict, not the size.");
    assert_verdict("'pairings': [{'a': 'x', 'b': 'y', 'score_lo': 0.6, 'mean_a': 9, 'lead': -2, 'lead_lo': "
                   "-3, 'lead_hi': -1}]",
                   "x is clearly weaker than y: its lead in points is -2 (-3 to -1).");
    assert_verdict("'ranking': [{'name': 'p', 'worth_lo': 1}, {'name': 'q', 'worth_lo': -1, 'worth_hi': 9}, "
                   "{'name': 'r', 'worth_hi': -1}]",
                   "Weights that clearly help, the most valuable first: p.|Weights that clearly do harm: r.|"
                   "These games show no clear effect of q.");
}

static void test_endings_beyond_the_limit_are_counted_together(void **) {
    Endings endings = {};
    for (int i = 0; i < ENDINGS_MAX_NAMED + 5; i++)
        endings_add(&endings, &(StoredMatch){.ending = (char[]){(char)('A' + i), 0}, .ticks = -1});
    endings_add(&endings, &(StoredMatch){.ending = "C", .ticks = 10});
    endings_add(&endings, &(StoredMatch){.ending = "C", .ticks = 20});
    json_t *list = endings_describe(&endings);
    assert_int_equal(json_array_size(list), ENDINGS_MAX_NAMED + 1);
    char *first = json_dumps(json_array_get(list, 0), 0),
         *last = json_dumps(json_array_get(list, ENDINGS_MAX_NAMED), 0);
    assert_string_equal(first, "{\"ending\": \"C\", \"games\": 3, \"mean_ticks\": 15.0}");
    assert_string_equal(last, "{\"ending\": null, \"games\": 5, \"mean_ticks\": null}");
    free(first);
    free(last);
    json_decref(list);
    endings_destroy(&endings);
}

/* The page, a line for each paragraph and row, with no tags or spaces. */
#define LINES_OF_PAGE "sed -E \"s/<[^>]*>//g; s/&#39;/'/g; s/ //g\" page.html"

static const char ABOUT_LINKS[] =
    "const all = (selector) => [...document.querySelectorAll(selector)];"
    "const ids = all('[id]').map((element) => element.id);"
    "const target = (link) => document.getElementById((link.href.baseVal ?? link.hash).slice(1));"
    "const strays = all('use').filter((use) => target(use)?.ownerSVGElement !== use.ownerSVGElement);"
    "return `${all('svg').filter((svg) => svg.getBBox().height > 50).length} plots, "
    "${ids.length - new Set(ids).size} repeated ids, ${strays.length} strays, "
    "${all('nav a').filter(target).length} links, ${all('[src], link').length} other files`;";

static void test_every_kind_of_run_says_what_the_terminal_says(void **) {
    static const char *const RUNS[] = {
        "compare puzzle easy normal hard --games 10",
        "compare puzzle normal easy --sprt 0,100",
        "compare puzzle easy normal --set mode=solo --games 10",
        "tune puzzle normal -o tuned.ini --games 60 --check 20",
        "sweep puzzle normal --vary hits=0,1000 --vary calculations=0,100 --games 6",
        "sweep puzzle normal --ablate --games 6",
        "calibrate puzzle normal --against easy --win-rate 75 --within 20 -o levels",
    };
    for (size_t i = 0; i < COUNT_OF(RUNS); i++)
        command_output("kumite %s --seed 1 | grep -vE '^(Run|Next|Wrote|$)' | tr -d ' ' >> said", RUNS[i]);
    assert_int_equal(json_array_size(json_object_get(
                         command_json("kumite report 1 2 3 4 5 6 7 7 -o page.html --json"), "runs")),
                     COUNT_OF(RUNS));
    assert_true(strtol(command_output("wc -l < said"), nullptr, 10) > 30);
    assert_string_equal(command_run(LINES_OF_PAGE " > written; grep -vxFf written said").out, "");
    assert_string_equal(browser_run("page.html", ABOUT_LINKS),
                        "7 plots, 0 repeated ids, 0 strays, 7 links, 0 other files");
}

static void test_matrix_and_endings_are_those_of_the_rows(void **) {
    command_output("kumite compare puzzle easy normal hard --games 20 --set turn_limit=30 --seed 1 && "
                   "kumite report -o page.html");
    assert_string_equal(
        command_output("sed -n '/How games ended/,/<.table>/s/^<tr><td>//p' page.html | sed 's/<[^>]*>/|/g' "
                       "| cut -d '|' -f 1-3"),
        database_rows("kumite.db", "SELECT ending, count(*), printf('%.1f%%', count(*) / 0.6) FROM results "
                                   "WHERE seat = 0 GROUP BY ending ORDER BY 2 DESC, 1"));
    assert_string_equal(
        browser_run(
            "page.html",
            "return [...document.querySelectorAll('.matrix b')].map((b) => b.textContent + '\\n').join('');"),
        database_rows(
            "kumite.db",
            "SELECT printf('%.1f%%', 100 * avg(a.outcome)) FROM results a JOIN results b USING (match) "
            "WHERE a.seat <> b.seat GROUP BY instr('easy normal hard', a.agent), "
            "instr('easy normal hard', b.agent)"));
}

static void test_command_on_the_page_repeats_the_run(void **) {
    static const char *const ENDS[] = {"", "--seed=7", "-- hard"};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        command_output("rm -f kumite.db; kumite compare puzzle easy normal --games 4 %s && kumite report -o "
                       "page.html && "
                       "eval \"$(sed -n 's/^<pre>\\(.*\\)<.pre>$/\\1/p' page.html)\"",
                       ENDS[i]);
        assert_string_equal(database_rows("kumite.db", "SELECT count(*), count(DISTINCT seed) FROM runs"),
                            "2|1\n");
    }
}

#define ODD_TEXT "'\"`id` 100%s <script>x=1<b id='k'>&amp; 組手"

static void test_a_users_text_stays_text(void **) {
    mock_game_write("{\"seats\": 2}", "echo '{\"scores\": [1, 0], \"ending\": \"</table><img src=x>\"}'");
    scratch_write(ODD_TEXT ".ini", "[weights]\nPower = 1\n");
    scratch_write("<i>\n&#x41;.ini", "[weights]\nPower = 2\n");
    command_output(
        "kumite compare " MOCK_GAME " *script*.ini '<i>'*.ini a.ini --games 2 --set 'map=</p><hr>' && "
        "kumite compare " MOCK_GAME " '<i>'*.ini a.ini --games 2 && kumite report 1 2 -o page.html");
    const char *seen = browser_run(
        "page.html",
        "const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => "
        "e.textContent.trim());"
        "return `${texts('script, img, i, hr, #k').length - 1} intruders ${texts('.matrix tr:first-child "
        "th').join('|')} "
        "ending ${texts('.endings td')[0]} plot ${texts('#run2 svg text').join('|')} ${texts('pre')[0]}`;");
    assert_has(seen, "0 intruders " ODD_TEXT "|<i>");
    assert_has(seen, "ending </table><img src=x> plot");
    assert_has(seen, "|<i> &\u2060#x41; v a|"); /* a joiner keeps gnuplot from passing on the entity */
    assert_has(seen, "'<i>\n&#x41;.ini' a.ini --games 2 --set 'map=</p><hr>' --seed ");
}

static void test_unfinished_run_has_figures_and_no_verdict(void **) {
    command_output("kumite compare puzzle easy normal --games 2");
    pid_t writer = command_start("compare puzzle easy normal --games 100000000 --threads 1");
    database_await("kumite.db", "SELECT 1 FROM results WHERE run = 2");
    int status = command_run("kumite report -o during.html").status;
    kill(writer, SIGINT);
    assert_int_equal(command_wait(writer), 130);
    assert_int_equal(status, 0);
    assert_has(command_output("cat during.html"), "<mark>running</mark>");
    const char *page = command_output("kumite report -o page.html && cat page.html");
    assert_has(page, "<mark>interrupted</mark>");
    assert_has(page, "No verdict yet");
    assert_has(page, "<svg");
}

static void test_failure_leaves_the_old_page(void **) {
    scratch_write("page.html", "old");
    command_run("kumite report -o page.html");
    assert_int_not_equal(access("kumite.db", F_OK), 0);
    command_output("kumite compare puzzle easy normal --games 2");
    command_fails("kumite report", 2, "-o report.html");
    command_fails("kumite report 1 9 -o page.html", 2, "there is no run 9");
    command_fails("kumite report one -o page.html", 2, "RUN");
    command_fails("kumite report -o kumite.db", 2, "that is the database");
    command_fails("kumite report -o mine.ini", 2, "end its name in .html");
    command_fails("PATH=/nowhere; kumite report -o page.html", 1, "plots need gnuplot");
    assert_has(command_output("kumite report -o /dev/stdout"), "</html>");
    command_fails("cp page.html plot.svg; PATH=/nowhere; kumite plot -o plot.svg", 1, "plots need gnuplot");
    assert_string_equal(command_output("cat page.html plot.svg"), "oldold");
    assert_has(command_output("kumite plot -o '|plot.svg' && cat '|plot.svg'"), "</svg>");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_verdicts_claim_only_what_the_intervals_show),
        cmocka_unit_test(test_endings_beyond_the_limit_are_counted_together),
        SCRATCH_TEST(test_every_kind_of_run_says_what_the_terminal_says),
        SCRATCH_TEST(test_matrix_and_endings_are_those_of_the_rows),
        SCRATCH_TEST(test_command_on_the_page_repeats_the_run),
        SCRATCH_TEST(test_a_users_text_stays_text),
        SCRATCH_TEST(test_unfinished_run_has_figures_and_no_verdict),
        SCRATCH_TEST(test_failure_leaves_the_old_page),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
