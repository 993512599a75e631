/* Reading, merging and compiling agent files. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "games/random.h"
#include "tests/support/duel.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static const char CLEAN[] =
    "game = duel\n"
    "\n[filters]\nsafe = keep threat < 50\n"
    "\n[gambits]\nretreat = when hp < 25 and hp != 0 keep threat == 0 and damage >= 1\n"
    "best = keep highest damage\n"
    "\n[weights]\ndamage = 40 fixed\nhp = 1000\nthreat = -25.5 tune -100..0\n"
    "\n[curves]\nthreat = 0:0 30:10 100:100\n"
    "\n[skills]\nguard = keep skill == parry\n"
    "\n[search]\ndepth = 2\nnoise = 0.25\n"
    "\n[options]\nfog = off\nsight = shared\n";

static Agent *compile_file(const char *path) {
    Problem problem;
    AgentFile *file = duel_read(path);
    Agent *agent = duel_compile(file, &problem);
    if (!agent)
        fail_msg("%s", problem.message);
    agent_file_destroy(file);
    return agent;
}

static void assert_flattens_to(const char *text, const char *expected) {
    scratch_write("a.ini", text);
    agent_destroy(compile_file("a.ini"));
    AgentFile *file = duel_read("a.ini");
    char *flat = agent_file_flatten(file);
    assert_string_equal(flat, expected);
    free(flat);
    agent_file_destroy(file);
}

static void assert_refused(const char *text, const char *place, const char *cause) {
    Problem problem = {};
    scratch_write("a.ini", text);
    AgentFile *file = agent_file_read("duel", "a.ini", &problem);
    if (file && duel_compile(file, &problem))
        fail_msg("accepted: %.200s", text);
    agent_file_destroy(file);
    assert_int_equal(problem.kind, PROBLEM_INPUT);
    assert_has(problem.message, cause);
    assert_has(problem.message, place);
    assert_memory_equal(problem.message, place, strlen(place));
}

static void every_section_reaches_the_agent(void **) {
    scratch_write("a.ini", CLEAN);
    Agent *agent = compile_file("a.ini");
    assert_int_equal(agent->feature_count, 4);
    const Term *damage = &agent->features[DUEL_DAMAGE], *threat = &agent->features[DUEL_THREAT];
    assert_true(damage->weighted && damage->fixed && !damage->ranged && damage->weight == 40);
    assert_true(threat->ranged && threat->weight == -25.5 && threat->low == -100 && threat->high == 0);
    assert_true(threat->curve.count == 3 && threat->curve.x[1] == 30 && threat->curve.y[1] == 10);
    assert_false(agent->features[DUEL_SKILL].weighted);

    assert_true(agent->filters.count == 1 && agent->gambits.count == 2 && agent->skills.count == 1);
    const Rule *retreat = &agent->gambits.items[0];
    assert_string_equal(retreat->name, "retreat");
    assert_true(retreat->when_count == 2 && retreat->keep_count == 2);
    assert_true(retreat->when[0].comparison == LESS && retreat->when[0].value == 25);
    assert_true(retreat->keep[1].feature == DUEL_DAMAGE && retreat->keep[1].comparison == GREATER_OR_EQUAL);
    assert_int_equal(agent->gambits.items[1].keep[0].comparison, HIGHEST);
    assert_true(agent->skills.items[0].keep[0].value == 1);

    assert_true(agent->depth == 2 && agent->width == 8 && agent->noise == 0.25);
    assert_true(agent->sets_option[DUEL_SIGHT] && agent->option[DUEL_SIGHT] == 1);
    assert_true(agent->sets_option[DUEL_FOG] && agent->option[DUEL_FOG] == 1);
    assert_false(agent->sets_option[DUEL_GOLD]);
    agent_destroy(agent);
}

static void untidy_files_read_as_clean_ones(void **) {
    assert_flattens_to(CLEAN, CLEAN);
    assert_flattens_to("\xEF\xBB\xBF  Game\t=\t\"DUEL\" # ここ\r\nevaluators = Builtin\r\n"
                       "[ Filters ];all\r\n\tSAFE = Keep Threat<+50\r\n"
                       "[gambits]\r  retreat: when hp<25 AND hp!=0 keep threat==0 and damage>=1.0\r"
                       "    best = keep   highest damage#x\n"
                       "[WEIGHTS]\nthreat\xE3\x80\x80=\xC2\xA0-25.50 TUNE -1e2 .. 0\ndamage=+40 Fixed;x\n"
                       "[options]\nsight = Shared\nfog = OFF\n[weights]\nhp = 1e3\n"
                       "[curves]\nthreat = 0 : 0  30:10\t100:100\n[skills]\nguard = keep skill == Parry\n"
                       "[search]\nnoise = .25\ndepth = 02",
                       CLEAN);
    assert_flattens_to("[gambits]\n逃げる = keep threat == 0 ; 危ない\n",
                       "[gambits]\n逃げる = keep threat == 0\n");
}

static void long_lines_stay_whole(void **) {
    for (int width = 150; width < 450; width++) {
        char *text = memory_printf("[weights]\n;%*sdamage = 9\nhp = 1 #%*sthreat = 9\nskill = %*s\n", width,
                                   "", width, "", width, "12345");
        assert_flattens_to(text, "[weights]\nhp = 1\nskill = 12345\n");
        free(text);
    }
}

static void mistakes_name_the_line_and_the_cause(void **) {
    static const char *const SECOND_LINES[][2] = {
        {"\n[wieghts]", "did you mean 'weights'"},
        {"\n[weights", "expected a heading"},
        {"\n[weights] hp = 1", "on a line of its own"},
        {"[search]\n[]", "unknown section ''"},
        {"\nextend = b.ini", "did you mean 'extends'"},
        {"\ngame = chess", "for the game 'chess', not 'duel'"},
        {"\nextends = none.ini", "none.ini: No such file"},
        {"\nextends = a.ini", "cycle: a.ini extends a.ini"},
        {"\nevaluators = builtin, builtin", "'hp', which is already taken"},
        {"\nevaluators = builtin,", "name is missing"},
        {"\nevaluators = none", "no evaluator none"},
        {"\nevaluators = foreign", "for the game 'chess'"},
        {"\nevaluators = stale", "version 7 of the rules"},
        {"\nevaluators = empty,empty,empty,empty,empty,empty,empty,empty,empty,empty", "limit of 8"},
        {"\n; caf\xE9", "not UTF-8"},
        {"[weights]\nextends = b.ini", "belongs at the top"},
        {"[weights]\nhp 1", "expected 'NAME = VALUE', not 'hp 1'"},
        {"[weights]\n= 1", "a name is missing"},
        {"[weights]\nhp = ; none", "has no value"},
        {"[weights]\ndamge = 1", "did you mean 'damage'"},
        {"[weights]\ndamge = off", "did you mean 'damage'"},
        {"[weights]\nhp = 1,5", "no comma"},
        {"[weights]\nhp = nan", "not a number"},
        {"[weights]\nhp = 1e13", "out of range"},
        {"[weights]\nhp = 1 000", "not '000'"},
        {"[weights]\nhp = 1 fixd", "expected 'fixed' or"},
        {"[weights]\nhp = 1 fixed tune 0..2", "the end of the line"},
        {"[weights]\nhp = 1 tune 0...2", "expected '..'"},
        {"[weights]\nhp = 1 tune 0..", "a number is missing"},
        {"[weights]\nhp = 1 tune 2..0", "from low to high"},
        {"[weights]\nhp = 3 tune 0..2", "outside its own range"},
        {"[curves]\nhp = 0:0", "two points"},
        {"[curves]\nhp = 0:0 5", "expected ':'"},
        {"[curves]\nhp = 5:0 5:1", "left to right"},
        {"[curves]\nhp = 0:0 1:0 2:0 3:0 4:0 5:0 6:0 7:0 8:0 9:0 10:0 11:0 12:0 13:0 14:0 15:0 16:0",
         "limit of 16"},
        {"[filters]\nr = hp > 0", "'when' or 'keep'"},
        {"[filters]\nr = when hp > 0", "'and' or 'keep' at the end"},
        {"[filters]\nr = when threat > 0 keep hp > 0", "'threat' differs from move to move"},
        {"[filters]\nr = keep", "expected a feature"},
        {"[filters]\nr = keep hp", "expected a comparison"},
        {"[filters]\nr = keep hp = 0", "did you mean '=='"},
        {"[filters]\nr = keep hp >", "a number is missing"},
        {"[filters]\nr = keep hp > 0 or hp < 0", "not 'or'"},
        {"[filters]\nr = keep lowest hp and hp > 0", "the end of the line"},
        {"[filters]\nr = keep lowest thret", "did you mean 'threat'"},
        {"[skills]\nr = keep skill == pary", "did you mean 'parry'"},
        {"[gambits]\nr = keep hp>0 and hp>0 and hp>0 and hp>0 and hp>0 and hp>0 and hp>0 and hp>0 and hp>0",
         "limit of 8"},
        {"[gambits]\nr = off", "unknown inherited rule 'r'"},
        {"[search]\ndeph = 2", "did you mean 'depth'"},
        {"[search]\ndepth = 17", "(1 to 16)"},
        {"[search]\nbeam = 0", "(1 to 512)"},
        {"[search]\nwidth = 2.5", "not a whole number"},
        {"[search]\nnoise = 25", "(0 to 1)"},
        {"[options]\nsigth = own", "unknown option 'sigth'; did you mean 'sight'"},
        {"[options]\nsight = shard", "did you mean 'shared'"},
        {"[options]\ngold = 101", "(0 to 100)"},
        {"[options]\nsize = 8", "--set size=8"},
    };
    for (size_t i = 0; i < COUNT_OF(SECOND_LINES); i++)
        assert_refused(SECOND_LINES[i][0], "a.ini:2: ", SECOND_LINES[i][1]);
    assert_refused("[weights]\r\nhp = 1\r\n[search]\r\n[weights]\r\nHP = 2",
                   "a.ini:5: ", "already on line 2");
    assert_refused("; nothing\n", "a.ini:1: ", "sets nothing");
}

static void limits_are_stated(void **) {
    char *text = memory_printf("[weights]\n%0*d = 1", AGENT_FILE_MAX_KEY_BYTES + 1, 0);
    assert_refused(text, "a.ini:2: ", "limit of 150 bytes");
    free(text);

    text = memory_printf("[filters]\n");
    for (int i = 0; i < AGENT_MAX_RULES; i++)
        text_append(&text, "r%d = keep hp > 0\n", i);
    scratch_write("full.ini", text);
    agent_destroy(compile_file("full.ini"));
    assert_refused("extends = full.ini\n[filters]\nmore = keep hp > 0", "a.ini:3: ", "limit of 256");
    text_append(&text, "more = keep hp > 0\n");
    assert_refused(text, "a.ini:258: ", "limit of 256");
    free(text);

    for (int i = 1; i <= AGENT_FILE_MAX_CHAIN; i++) {
        char *path = memory_printf("%d.ini", i), *link = memory_printf("extends = %d.ini", i + 1);
        scratch_write(path, i < AGENT_FILE_MAX_CHAIN ? link : CLEAN);
        free(link);
        free(path);
    }
    agent_destroy(compile_file("1.ini"));
    assert_refused("extends = 1.ini", "15.ini:1: ", "limit of 16");
}

static void extends_replaces_removes_and_adds(void **) {
    assert_int_equal(mkdir("sub", 0700), 0);
    scratch_write("sub/middle.ini", "extends = base.ini\n[weights]\nhp = 2\n");
    scratch_write("sub/base.ini",
                  "[filters]\na = keep hp > 1\n[gambits]\na = keep hp > 1\nb = keep hp > 2\n"
                  "c = keep hp > 3\n[weights]\nhp = 1 fixed\nthreat = 1\n[search]\ndepth = 3\n"
                  "[options]\ngold = 5\n");
    assert_flattens_to("extends = sub/middle.ini\n[filters]\nnew = keep hp > 0\n[gambits]\nc = keep hp > 4\n"
                       "new = keep hp > 0\nb = off\n[weights]\nthreat = OFF\n[search]\ndepth = off\n"
                       "[options]\ngold = off\n",
                       "[filters]\na = keep hp > 1\nnew = keep hp > 0\n\n[gambits]\nnew = keep hp > 0\n"
                       "a = keep hp > 1\nc = keep hp > 4\n\n[weights]\nhp = 2\n\n[options]\ngold = off\n");
    Agent *agent = compile_file("a.ini");
    assert_true(agent->depth == 1 && !agent->sets_option[DUEL_GOLD]);
    agent_destroy(agent);

    scratch_write("sub/base.ini", "\n\n[weights]\nhpp = 1");
    assert_refused("extends = sub/middle.ini", "sub/base.ini:4: ", "did you mean 'hp'");
    assert_int_equal(symlink("a.ini", "alias.ini"), 0);
    scratch_write("sub/base.ini", "extends = ../alias.ini");
    assert_refused("extends = sub/middle.ini",
                   "sub/base.ini:1: ", "a.ini extends sub/middle.ini extends sub/base.ini extends alias.ini");
}

static void paths_survive_flattening(void **) {
    assert_int_equal(mkdir("a, \"b\" #1", 0700), 0);
    scratch_write("a, \"b\" #1/base.ini", "evaluators = builtin, flank.so\n[weights]\nflank = 3\n");
    scratch_write("a.ini", "extends = \"a, \"\"b\"\" #1/base.ini\" ; comment\n");
    Problem problem;
    AgentFile *file = duel_read("a.ini");
    char *flat = agent_file_flatten(file);
    assert_has(flat, "/a, \"\"b\"\" #1/flank.so\"\n");
    AgentFile *stored = agent_file_parse("duel", "stored", flat, &problem);
    assert_same_agent(stored, file);
    Agent *agent = duel_compile(stored, &problem);
    assert_true(agent->evaluator_count == 2 && agent->features[DUEL_FLANK].weight == 3);
    agent_destroy(agent);
    agent_file_destroy(stored);
    agent_file_destroy(file);
    free(flat);
}

static void assert_not_found(const char *name, const char *message) {
    Problem problem;
    assert_null(agent_file_read("puzzle", name, &problem));
    assert_has(problem.message, message);
}

static void presets_and_files_are_told_apart(void **) {
    const char **names = agent_file_presets("puzzle");
    assert_string_equal(names[0], "easy");
    assert_string_equal(names[1], "normal");
    free(names);

    assert_not_found("nromal", "did you mean 'normal'");
    assert_not_found("normal.ini", "did you mean the preset 'normal'");
    assert_not_found("mine.ini", "mine.ini: No such file");
    scratch_write("mine.ini", "extends = Normal\n[weights]\nHITS = 7");
    assert_not_found("mine", "did you mean 'mine.ini'");
    scratch_write("normal", "[weights]\nhits = 1");
    assert_not_found("normal", "write ./normal");

    Problem problem;
    AgentFile *file = agent_file_read("puzzle", "./mine.ini", &problem);
    char *flat = agent_file_flatten(file);
    assert_string_equal(agent_file_label(file), "mine");
    assert_has(flat, "\ncalculations = 100");
    assert_has(flat, "\nhits = 7\n");
    free(flat);
    agent_file_destroy(file);
}

/* Whatever a few stray edits make of a file, it is refused with a place, or it flattens to the same agent. */
static void damaged_text_is_refused_or_round_trips(void **) {
    static const char STRAY[] = " \t\r\n=:;#[]<>!.,\"-+e019a";
    int accepted = 0, refused = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Random random = random_stream(seed, 0);
        char *text = memory_printf("%s", CLEAN);
        for (uint64_t edit = 0; edit <= seed % 3; edit++) {
            size_t place = random_below(&random, sizeof CLEAN - 1);
            text[place] = STRAY[random_below(&random, sizeof STRAY - 1)];
        }
        Problem problem;
        AgentFile *file = agent_file_parse("duel", "text", text, &problem);
        Agent *agent = file ? duel_compile(file, &problem) : nullptr;
        if (agent) {
            char *flat = agent_file_flatten(file);
            AgentFile *stored = agent_file_parse("duel", "flat", flat, &problem);
            Agent *again = duel_compile(stored, &problem);
            assert_same_agent(file, stored);
            for (uint32_t i = 0; i < agent->feature_count; i++)
                assert_true(agent->features[i].weight == again->features[i].weight);
            agent_destroy(again);
            agent_file_destroy(stored);
            free(flat);
        } else {
            assert_memory_equal(problem.message, "text:", 5);
        }
        *(agent ? &accepted : &refused) += 1;
        agent_destroy(agent);
        agent_file_destroy(file);
        free(text);
    }
    assert_true(accepted > 50 && refused > 50);
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_section_reaches_the_agent),
        SCRATCH_TEST(untidy_files_read_as_clean_ones),
        SCRATCH_TEST(long_lines_stay_whole),
        SCRATCH_TEST(mistakes_name_the_line_and_the_cause),
        SCRATCH_TEST(limits_are_stated),
        SCRATCH_TEST(extends_replaces_removes_and_adds),
        SCRATCH_TEST(paths_survive_flattening),
        SCRATCH_TEST(presets_and_files_are_told_apart),
        cmocka_unit_test(damaged_text_is_refused_or_round_trips),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
