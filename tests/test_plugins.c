/* Plugins as a user meets them: written by `kumite new`, built, spoiled in one way or another, and loaded. */
#include <stdlib.h>
#include <string.h>

#include "evaluators/builtin.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define MAKE "MAKEFLAGS= make -s CFLAGS='-O0 -Wall -Wextra -Werror'"
#define KIT "\"$(dirname \"$KUMITE\")\""
#define PLAY_DICE "kumite compare ./spoiled.so dice/timid.ini dice/bold.ini --games 4"

static char *completion;

/* Builds a copy of a source file, after a sed script, as spoiled.so. */
static void spoil(const char *source, const char *script) {
    command_output("sed '%s' %s > spoiled.c && ! cmp -s %s spoiled.c && "
                   "cc -w -shared -fPIC -I" KIT "/include/kumite -o spoiled.so spoiled.c",
                   script, source, source);
}

static void test_a_new_game_builds_passes_its_checks_and_plays(void **) {
    command_output("kumite new game dice && " MAKE " -C dice");
    assert_true(json_is_true(
        json_object_get(command_json("kumite check dice/dice.so --decisions 300 --json"), "passed")));
    assert_null(strstr(command_output("kumite check dice/dice.so --decisions 300"), "note"));
    const json_t *run =
        command_json("kumite compare dice/dice.so dice/bold.ini dice/timid.ini --games 300 --seed 1 --json");
    assert_true(json_figure_at(json_array_get(json_object_get(run, "pairings"), 0), "score_lo") > 0.6);
    assert_string_equal(json_text_at(run, "game"), "dice");

    command_output(
        "kumite new agent plain --game dice/dice.so && kumite new evaluator more --game dice/dice.so");
    command_output(MAKE " -C more && kumite compare dice/dice.so plain.ini more/more.ini --games 4");
    command_fails("kumite compare dice/dice.so", 2, "has no presets");
    command_fails("kumite check more/more.so", 2, "it is an evaluator for 'dice'");
}

static void test_a_new_evaluator_and_agent_work_in_every_built_in_game(void **) {
    for (size_t i = 0; i < builtin_count; i++) {
        const char *game = builtins[i].name;
        command_output("rm -rf extra own.ini && kumite new evaluator extra --game %s && " MAKE " -C extra",
                       game);
        command_output("kumite check %s extra/extra.ini --decisions 10", game);
        command_output("kumite new agent own --game %s && kumite export --agent own.ini", game);
    }
}

static void test_new_overwrites_nothing_and_refuses_bad_names(void **) {
    scratch_write("my_agent.ini", "mine");
    command_fails("kumite new agent", 2, "my_agent.ini is there already");
    assert_string_equal(command_output("cat my_agent.ini"), "mine");
    command_fails("mkdir old && kumite new game old/", 2, "old is there already");
    command_fails("kumite new game 'a\"b'", 2, "must be a letter");
    command_fails("kumite new agent tactics", 2, "--game tactics");
    command_fails("kumite new game nowhere/dice", 2, "nowhere/dice: No such file");
    command_fails("kumite new agent ''", 2, "the name is empty");
    assert_has(command_output("kumite new agent v1.2"), "Wrote v1.2.ini");
    command_fails("kumite new gmae", 2, "did you mean 'game'");
}

static void test_a_faulty_struct_is_refused_with_the_plugin_and_the_cause(void **) {
    static const struct {
        const char *script, *message;
    } FAULTS[] = {
        {"s/= GAME_ABI_VERSION/= 99/", "spoiled.so: kumite_game has ABI version 99"},
        {"s/= EVALUATOR_ABI_VERSION/= 0/", "spoiled.so: kumite_evaluator has ABI version 0"},
        {"s/const Game kumite_game/const Game game/",
         "spoiled.so: it does not export the symbol kumite_game"},
        {"s/ kumite_evaluator/ other/", "spoiled.so: it does not export the symbol kumite_evaluator"},
        {"s/ kumite_\\([ge]\\)/ other_\\1/", "spoiled.so: it exports neither"},
        {"1!d; c unsigned kumite_game[3] = {1};", "spoiled.so: kumite_game has 12 bytes"},
        {"s/random_below/lost_function/; 1i int lost_function(void *, unsigned);",
         "spoiled.so: cannot load it: undefined symbol: lost_function"},
        {"/\\.forget = /d", "spoiled.so: kumite_game: 'forget' is not set"},
        {"s/\\.seats = SEATS/.seats = 9/", "spoiled.so: kumite_game: shape: 'seats' is 9"},
        {"s/\\.preset = 100/.preset = 5/", "spoiled.so: kumite_game: options[0]: 'preset' is 5"},
        {"s/\"dice\"/\"Puzzle\"/", "spoiled.so: 'Puzzle' is the name of a built-in game"},
        {"s/\"at_risk\"/\"Rolling\"/", "spoiled.so: kumite_evaluator: features[1]: 'Rolling' is there twice"},
        {"s/\"at_risk\"/\"at risk\"/", "spoiled.so: kumite_evaluator: features[1]: the name 'at risk'"},
        {"s/= SCOPE_DEED/= 7/", "spoiled.so: kumite_evaluator: features[0]: 'scope' is 7"},
        {"/kumite_evaluator/,$s/= RULES_VERSION/= 7/", "spoiled.so)' was built for version 7 of the rules"},
        {"s/\\.game = \"dice\"/.game = \"go\"/", "spoiled.so)' is for the game 'go'"},
    };
    command_output("kumite new game dice");
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        spoil("dice/dice.c", FAULTS[i].script);
        command_fails(PLAY_DICE, 2, FAULTS[i].message);
    }
    command_fails("head -c 5000 spoiled.so > short.so && kumite list ./short.so", 2, "the file is cut short");
    command_fails("kumite list dice/dice.c", 2, "plugin dice/dice.c: cannot load it");
    command_fails("kumite list ./dice", 2, "plugin ./dice: not a file");
    command_fails("kumite list gone.so", 2, "plugin gone.so: No such file");
    assert_int_not_equal(command_run("test -e kumite.db").status, 0);
}

static void test_a_plugin_of_the_first_abi_plays_the_same(void **) {
    command_output("kumite new game dice && cp -r " KIT "/include/kumite first && "
                   "sed -i 's/EVALUATOR_ABI_VERSION = 2/EVALUATOR_ABI_VERSION = 1/; /uint16_t topics/d' "
                   "first/evaluators/evaluator.h && ! diff -r first " KIT "/include/kumite");
    command_output("for headers in first " KIT "/include/kumite; do rm -f kumite.db; "
                   "cc -shared -fPIC -I\"$headers\" -o spoiled.so dice/dice.c && " PLAY_DICE " --seed 1 && "
                   "(kumite list ./spoiled.so && kumite export) > \"${headers##*/}.out\" || exit; done; "
                   "cmp first.out kumite.out");
}

static void test_a_value_that_is_not_finite_stops_the_run_however_it_is_read(void **) {
    static const char *const USES[] = {
        "[weights]\nat_risk = 1\n",
        "[filters]\nsafe = keep at_risk < 5\n",
        "[gambits]\nsafe = keep lowest at_risk\n[search]\nnoise = 1\n",
        "[weights]\nat_risk = 1\n[curves]\nat_risk = 0:0 9:1\n",
    };
    command_output("kumite new game dice");
    spoil("dice/dice.c", "s/(float)values\\[feature\\]/1 \\/ 0.0F/");
    for (size_t i = 0; i < COUNT_OF(USES); i++) {
        scratch_write("user.ini", USES[i]);
        Finished finished = command_run("kumite compare ./spoiled.so user.ini user.ini --seed 1");
        assert_int_equal(finished.status, 1);
        assert_has(finished.error, "feature 'at_risk' of evaluator 'dice (/");
        assert_has(finished.error, "/spoiled.so)' is not a finite number");
    }
    spoil("dice/dice.c", "s/score\\[seat\\] = .*/score[seat] = 0.0 \\/ 0.0;/");
    command_fails(PLAY_DICE, 1, "the game 'dice' gave a score that is not a finite number");
    assert_string_equal(database_rows("kumite.db", "SELECT count(*) FROM results"), "0\n");
}

static void test_check_reports_a_broken_promise_and_a_crash(void **) {
    command_output("kumite new game dice");
    spoil("dice/dice.c",
          "s/\"roll\" : \"hold\"/\"go\" : \"go\"/; s/^static void forget.*/&__builtin_trap();/");
    Finished finished = command_run("kumite check ./spoiled.so --decisions 100");
    assert_int_equal(finished.status, 1);
    assert_has(finished.error, "./spoiled.so: seed 1, decision");
    assert_has(finished.out, "two moves are both 'go'");
    assert_has(finished.out, "FAILED: a hook crashed");
}

static void test_check_finds_the_slips_of_a_first_plugin(void **) {
    static const struct {
        const char *script, *message;
        int status;
    } SLIPS[] = {
        {"s/= sizeof(State)/& - 4/", "FAILED: seed 1, decision 0: state_size is 28, but a hook wrote to byte",
         1},
        {"s/deed) = deed/deed) |= deed/", "or did not clear one", 1},
        {"s/query->columns\\[feature\\] && //", "of each other  FAILED: a hook", 1},
        {"s/; i++)/; i += 2)/", "is left unwritten", 1},
        {"s/\"roll\" :/\"\\\\xff\" :/", "a move's name is not UTF-8", 1},
        {"/memory)->dice = /d", "note: forget changes nothing", 0},
    };
    command_output("kumite new game dice");
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        spoil("dice/dice.c", SLIPS[i].script);
        Finished finished = command_run("kumite check ./spoiled.so --decisions 100");
        assert_int_equal(finished.status, SLIPS[i].status);
        assert_has(finished.out, SLIPS[i].message);
    }
    spoil("dice/dice.c", "s/\"roll\" :/\"\\\\xff\" :/");
    assert_has(command_output(PLAY_DICE " && kumite explain --match 1:0 --decision 0"), "Chosen: ? (");
}

static void test_a_run_records_its_plugins_and_resume_refuses_a_changed_one(void **) {
    command_output("kumite new evaluator extra && " MAKE
                   " -C extra && kumite check extra/extra.so --decisions 10");
    const json_t *plugins = json_object_get(
        command_json("kumite compare puzzle extra/extra.ini easy --games 2 --json"), "plugins");
    char *path = realpath("extra/extra.so", nullptr);
    assert_int_equal(strlen(json_text_at(plugins, path)), 16);
    free(path);

    command_output("kumite new game dice && " MAKE " -C dice && mkdir elsewhere");
    command_output("kumite compare dice/dice.so dice/timid.ini dice/bold.ini --games 4");
    command_output("python3 -c \"import sqlite3; c = sqlite3.connect('kumite.db'); "
                   "c.execute('UPDATE run_rows SET status = \\'interrupted\\''); c.commit()\"");
    command_fails("cp dice/dice.so kept.so && echo >> dice/dice.so && kumite resume 2", 2,
                  "dice/dice.so: it has changed");
    command_fails("rm extra/extra.so && kumite resume 1", 2, "extra/extra.so: No such file");
    command_output("cp kept.so dice/dice.so && cd elsewhere && kumite resume 2 --db ../kumite.db");
}

static void test_the_headers_serve_a_plugin_in_cplusplus(void **) {
    scratch_write("plus.cc",
                  "#include \"evaluators/evaluator.h\"\n"
                  "#include \"games/puzzle/puzzle.h\"\n"
                  "static const Feature features[] = {{\"freedom\", \"\", SCOPE_DECISION, false, nullptr}};\n"
                  "static void fill(const Query *query) {\n"
                  "    auto puzzle = static_cast<const Puzzle *>(query->state);\n"
                  "    *query->columns[0] = field_legal_moves(&puzzle->sides[query->decision.seat].field);\n"
                  "}\n"
                  "const Evaluator kumite_evaluator = {EVALUATOR_ABI_VERSION, \"plus\", 1, \"puzzle\",\n"
                  "    PUZZLE_RULES_VERSION, features, 1, nullptr, fill};\n");
    command_output("g++ -std=c++23 -fvisibility=hidden -shared -fPIC -I" KIT
                   "/include/kumite -o plus.so plus.cc "
                   "-L" KIT "/lib -lkumite-games && kumite check ./plus.so --decisions 10");
}

/* A plugin is built with its game's own flags, which may name an old standard. */
static void test_the_headers_compile_as_old_and_new_c_and_cpp(void **) {
    static const char *const LANGUAGES[] = {"c-header -std=c11", "c++-header -std=c++11",
                                            "c++-header -std=c++23"};
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
        command_output("find " KIT
                       "/include -name '*.h' -exec gcc -Wall -Werror -Wno-psabi -fsyntax-only -I" KIT
                       "/include/kumite -x %s {} +",
                       LANGUAGES[i]);
}

static const char *complete(const char *words) {
    return command_output("bash -c 'source \"$1\"; shift; COMP_WORDS=(\"$KUMITE\" \"$@\"); COMP_CWORD=$#; "
                          "_kumite \"$KUMITE\" \"${@: -1}\" \"${@: -2:1}\"; echo \"${COMPREPLY[*]}\"' "
                          "bash '%s' %s",
                          completion, words);
}

static void test_completion_and_the_man_page_know_the_commands(void **) {
    assert_string_equal(complete("comp"), "compare\n");
    assert_string_equal(complete("tune puz"), "puzzle\n");
    assert_string_equal(complete("tune puzzle nor"), "normal\n");
    assert_string_equal(complete("tune --dec"), "--decisions\n");
    assert_string_equal(complete("new ev"), "evaluator\n");
    assert_has(command_output("cat " KIT "/kumite.1"), ".TP\n.B \\-o, \\-\\-output FILE\n");
}

int main() {
    completion = realpath("harness/install/completion.bash", nullptr);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_a_new_game_builds_passes_its_checks_and_plays),
        SCRATCH_TEST(test_a_new_evaluator_and_agent_work_in_every_built_in_game),
        SCRATCH_TEST(test_new_overwrites_nothing_and_refuses_bad_names),
        SCRATCH_TEST(test_a_faulty_struct_is_refused_with_the_plugin_and_the_cause),
        SCRATCH_TEST(test_a_plugin_of_the_first_abi_plays_the_same),
        SCRATCH_TEST(test_a_value_that_is_not_finite_stops_the_run_however_it_is_read),
        SCRATCH_TEST(test_check_reports_a_broken_promise_and_a_crash),
        SCRATCH_TEST(test_check_finds_the_slips_of_a_first_plugin),
        SCRATCH_TEST(test_a_run_records_its_plugins_and_resume_refuses_a_changed_one),
        SCRATCH_TEST(test_the_headers_serve_a_plugin_in_cplusplus),
        SCRATCH_TEST(test_the_headers_compile_as_old_and_new_c_and_cpp),
        SCRATCH_TEST(test_completion_and_the_man_page_know_the_commands),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
