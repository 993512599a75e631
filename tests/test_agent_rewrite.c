/* Changing an agent file, and writing it out as a copy of its own text. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "games/random.h"
#include "tests/support/duel.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static void set_weight(AgentFile *file, const char *name, double weight) {
    Problem problem;
    assert_true(agent_file_set_weight(file, name, weight, &problem));
}

/* Saves the file, checks that it reads back as the same agent and has `part` in it, and destroys it. */
static void assert_saves(AgentFile *file, const char *path, const char *note, const char *part) {
    char *text = agent_file_rewrite(file, path, note);
    scratch_write(path, text);
    assert_has(text, part);
    AgentFile *saved = duel_read(path);
    assert_same_agent(saved, file);
    agent_file_destroy(saved);
    agent_file_destroy(file);
    free(text);
}

static void comments_order_and_line_ends_are_kept(void **) {
    scratch_write("base.ini", "[weights]\nhp = 5 tune 0..9\nskill = 1\n");
    scratch_write("a.ini", "; 強い\r\nextends = base.ini\r\n[weights]\r\n  Threat=-1 tune -9..0  # why\r\n"
                           "damage = +4e1 fixed\r\n\r\n; curves\r\n[curves]\r\nhp = 0:0 1:1");
    Problem problem;
    AgentFile *file = duel_read("a.ini");
    set_weight(file, "threat", -2.5);
    set_weight(file, "hp", 0.1);
    assert_true(agent_file_set(file, "search", "depth", "2", &problem));
    assert_saves(file, "b.ini", "tuned",
                 "\r\n\r\n; 強い\r\nextends = base.ini\r\n[weights]\r\n  Threat=-2.5 tune -9..0  # why\r\n"
                 "damage = +4e1 fixed\r\nhp = 0.1 tune 0..9\r\n\r\n; curves\r\n[curves]\r\nhp = 0:0 1:1\r\n"
                 "\r\n[search]\r\ndepth = 2\r\n");
}

static void notes_stay_comments_and_become_history(void **) {
    scratch_write("a.ini", "; mine\n[weights]\nhp = 1\n");
    assert_saves(duel_read("a.ini"), "a.ini", "first\n[weights]\rthreat = 9\r\ncaf\xE9\n",
                 "\n; * first\n;   [weights]\n;   threat = 9\n;   caf?\n; * Copied from a.ini.");
    AgentFile *file = duel_read("a.ini");
    char *text = agent_file_rewrite(file, "a.ini", "second");
    assert_has(text, "as it was then.\n; * second\n; * first\n");
    assert_null(strstr(text + 1, "; History"));
    free(text);
    agent_file_destroy(file);
}

static void paths_follow_the_output(void **) {
    assert_int_equal(mkdir("in", 0700) || mkdir("in 2", 0700) || mkdir("in/deep", 0700), 0);
    assert_int_equal(symlink("in/deep", "link"), 0);
    scratch_write("in/base", "[weights]\nhp = 1\n");
    scratch_write("in/a.ini", "extends = base ; here\nevaluators = builtin,flank.so, /lib/x.so\n");
    assert_saves(duel_read("in/a.ini"), "in/b.ini", "",
                 "= base ; here\nevaluators = builtin,flank.so, /lib/x.so\n");
    assert_saves(duel_read("in/a.ini"), "b.ini", "",
                 "= ./in/base ; here\nevaluators = builtin, ./in/flank.so, /lib/x.so\n");
    assert_saves(duel_read("in/a.ini"), "in 2/b.ini", "", "= ../in/base ;");
    assert_saves(duel_read("in/a.ini"), "link/b.ini", "", "= ../base ;");
    scratch_write("in 2/c.ini", "extends = b.ini\n");
    assert_saves(duel_read("in 2/c.ini"), "c.ini", "", "= \"./in 2/b.ini\"\n");

    AgentFile *file = duel_read("in/a.ini");
    char *text = agent_file_rewrite(file, "/dev/null", "");
    assert_has(text, "extends = /");
    free(text);
    agent_file_destroy(file);
}

static void replacing_a_base_makes_no_cycle(void **) {
    assert_int_equal(mkdir("sub", 0700), 0);
    scratch_write("root.ini", "game = duel\n[gambits]\na = keep hp > 1\nb = keep hp > 2\nc = keep hp > 3\n"
                              "d = keep hp > 4\n[weights]\nhp = 1\nskill = 2\n");
    scratch_write("sub/middle.ini",
                  "extends = ../root.ini\nevaluators = builtin, flank.so\n[search]\ndepth = 2\n");
    scratch_write("a.ini", "extends = sub/middle.ini\n[gambits]\nc = keep hp > 30 ; late\nb = off\n"
                           "new = keep hp > 0 ; first\n[weights]\nskill = off\n");
    AgentFile *file = duel_read("a.ini");
    set_weight(file, "hp", 7);
    assert_saves(
        file, "sub/../root.ini", "",
        "game = duel\nevaluators = builtin, ./sub/flank.so\n[gambits]\nnew = keep hp > 0 ; first\n"
        "a = keep hp > 1\nc = keep hp > 30 ; late\nd = keep hp > 4\n[weights]\nhp = 7\n\n[search]\n");
}

static void a_preset_is_copied_whole(void **) {
    Problem problem;
    AgentFile *file = agent_file_read("puzzle", "normal", &problem);
    set_weight(file, "hits", 2000);
    char *text = agent_file_rewrite(file, "normal.ini", "tuned");
    assert_has(text, "Copied from preset normal.");
    assert_has(text, "\nhits = 2000");
    AgentFile *saved = agent_file_parse("puzzle", "saved", text, &problem);
    assert_same_agent(saved, file);
    agent_file_destroy(saved);
    agent_file_destroy(file);
    free(text);
}

static void setting_changes_only_the_copy(void **) {
    scratch_write("base.ini", "[gambits]\nold = keep hp > 1\nkept = keep hp > 2\n");
    scratch_write("a.ini", "extends = base.ini\n[gambits]\nown = keep hp > 3\n");
    Problem problem;
    AgentFile *file = duel_read("a.ini"), *copy = agent_file_copy(file), *untouched = duel_read("a.ini");
    assert_true(agent_file_set(copy, "gambits", "old", "off", &problem));
    assert_true(agent_file_set(copy, "gambits", "own", "off", &problem));
    assert_true(agent_file_set(copy, "gambits", "new", "keep hp > 4", &problem));
    assert_false(agent_file_set(copy, "gambits", "kep", "off", &problem));
    assert_has(problem.message, "did you mean 'kept'");
    assert_false(agent_file_set(copy, "serch", "depth", "2", &problem));
    assert_false(agent_file_set(copy, "search", "depth", "2\nnoise = 1", &problem));
    assert_same_agent(file, untouched);

    assert_true(agent_file_set(file, "search", "depth", "99", &problem));
    assert_null(duel_compile(file, &problem));
    assert_has(problem.message, "a.ini with depth = 99: ");
    agent_file_destroy(file);
    agent_file_destroy(untouched);
    assert_saves(copy, "b.ini", "", "[gambits]\nold = off\nnew = keep hp > 4\n");
}

static void assert_weight_reads_back(AgentFile *file, const char *name, size_t feature, double weight) {
    Problem problem;
    set_weight(file, name, weight);
    Agent *agent = duel_compile(file, &problem);
    assert_non_null(agent);
    const Term *term = &agent->features[feature];
    assert_true((float)term->weight == (float)weight && (!term->ranged || term->weight <= term->high));
    agent_destroy(agent);
}

static void weights_read_back_as_the_same_float(void **) {
    Problem problem;
    AgentFile *file = agent_file_parse("duel", "a", "[weights]\nthreat = 0 tune 0..0.123456789", &problem);
    assert_weight_reads_back(file, "threat", DUEL_THREAT, 0.123456789);
    Random random = random_stream(1, 0);
    for (int i = 0; i < 2000; i++) {
        double weight =
            ((double)random_below(&random, 2000000000) - 1e9) * 999.0 / (double)(UINT64_C(1) << i % 64);
        assert_weight_reads_back(file, "hp", DUEL_HP, weight);
    }
    agent_file_destroy(file);
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(comments_order_and_line_ends_are_kept),
        SCRATCH_TEST(notes_stay_comments_and_become_history),
        SCRATCH_TEST(paths_follow_the_output),
        SCRATCH_TEST(replacing_a_base_makes_no_cycle),
        SCRATCH_TEST(a_preset_is_copied_whole),
        SCRATCH_TEST(setting_changes_only_the_copy),
        cmocka_unit_test(weights_read_back_as_the_same_float),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
