/* Runs under mpirun, with every rank on this machine and talking TCP over loopback. */
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "tests/support/command.h"
#include "tests/support/mock_game.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define MPIRUN                                                                                              \
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun -n 3 --oversubscribe --bind-to none " \
    "--mca pml ob1 --mca btl tcp,self --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo \"$KUMITE\" "

#define DIGEST                                                                         \
    "SELECT count(*), total(match * (seed % 997 + score + rank + seat * decisions)), " \
    "group_concat(agent_hash || ifnull(hash, '')) FROM (SELECT * FROM results ORDER BY match, seat)"

static void require_mpi() {
    if (command_run("command -v mpirun && ldd \"$KUMITE\" | grep libmpi").status == 0)
        return;
    print_message("This build has no MPI: see 'make deps mpi'.\n");
    skip();
}

static void assert_same_results(const char *first, const char *second) {
    char *expected = memory_printf("%s", database_rows(first, DIGEST));
    assert_true(strcmp(expected, database_rows(second, DIGEST)) == 0);
    free(expected);
}

static void assert_ranks_change_nothing(const char *command) {
    command_output("rm -f *.db; kumite %s --seed 3 --threads 1 --db one.db", command);
    assert_has(command_output(MPIRUN "%s --seed 3 --threads 2 --db three.db", command), "Other ranks played");
    assert_same_results("one.db", "three.db");
}

static void test_three_ranks_give_the_results_of_one_thread(void **) {
    require_mpi();
    scratch_write("w.ini", "[weights]\nholes = -4\nlanding_height = -1\n");
    assert_ranks_change_nothing("compare puzzle normal easy hard --games 300 --sprt 0,30");
    assert_ranks_change_nothing("tune puzzle normal -o tuned.ini --games 1500 --check 100");
    assert_ranks_change_nothing("sweep tactics normal --set units=4 --vary game.units=4..8:4 --games 40");
    assert_ranks_change_nothing("tune \"$(dirname \"$KUMITE\")/tetromino.so\" w.ini -o t.ini --set height=6 "
                                "--decisions 50000 --check 20");
}

/* Scores by the seed. Files tell it to fail on a rank, or to kill that rank, which is its warden's parent. */
static const char GAME[] =
    "rank=$(cut -d ' ' -f 4 /proc/$PPID/stat)\n"
    "read -r line; echo '{\"seats\": 2}'\n"
    "while read -r line; do\n"
    "  [ -e \"fail$OMPI_COMM_WORLD_RANK\" ] && echo 'out of cheese' >&2 && exit 1\n"
    "  [ -e \"die$OMPI_COMM_WORLD_RANK\" ] && grep -q kumite /proc/$rank/comm && kill -9 $rank\n"
    "  seed=${line#*seed\\\":}; seed=${seed%%,*}\n"
    "  echo \"{\\\"scores\\\": [$((seed % 7)), 3]}\"\n"
    "done\n";
#define COMPARE "compare 'cmd:sh game.sh' a.ini a.ini --games 2000 --seed 1 --threads 1"

static void test_a_fault_or_a_dead_rank_leaves_a_run_that_resumes(void **) {
    require_mpi();
    scratch_write("game.sh", GAME);
    scratch_write("a.ini", "[weights]\nluck = 1\n");
    command_output("kumite " COMPARE " --db whole.db");

    Finished finished = command_run("touch fail2; " MPIRUN COMPARE);
    assert_int_equal(finished.status, 1);
    assert_has(finished.error, "rank 2: seed ");
    assert_has(finished.error, "out of cheese");
    assert_int_not_equal(command_run("mv fail2 die1; " MPIRUN "resume").status, 0);
    assert_string_equal(database_rows("kumite.db", "SELECT status <> 'done' FROM runs"), "1\n");
    command_output("rm die1; " MPIRUN "resume");
    assert_same_results("whole.db", "kumite.db");
}

static void test_an_external_game_hears_the_same_options_on_every_rank(void **) {
    require_mpi();
    mock_game_write("{\"seats\": 2}", "printf '%s\\n' \"$opening\" > heard$OMPI_COMM_WORLD_RANK; win");
    command_output(MPIRUN MOCK_COMPARE " --games 8 --threads 1 --set fog=true --set 'tag=\"12\"' "
                                       "--set 'maps=[1,2]' --set speed=2.0 --set id=9007199254740993");
    assert_string_equal(command_output("cat heard1 heard2 | uniq"),
                        "{\"protocol\":1,\"options\":{\"fog\":true,\"tag\":\"12\",\"maps\":[1,2],"
                        "\"speed\":2.0,\"id\":9007199254740993}}\n");
}

static void test_bad_input_is_reported_once(void **) {
    require_mpi();
    Finished finished = command_run(MPIRUN "compare puzle");
    assert_int_equal(finished.status, 2);
    assert_has(finished.error, "unknown game");
    assert_null(strstr(strstr(finished.error, "unknown game") + 1, "unknown game"));
}

static void test_a_build_without_mpi_refuses_to_be_launched(void **) {
    if (command_run("ldd \"$KUMITE\" | grep libmpi").status == 0)
        skip();
    command_fails("export OMPI_COMM_WORLD_SIZE=2; kumite compare puzzle", 2, "built without MPI");
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_three_ranks_give_the_results_of_one_thread),
        SCRATCH_TEST(test_a_fault_or_a_dead_rank_leaves_a_run_that_resumes),
        SCRATCH_TEST(test_an_external_game_hears_the_same_options_on_every_rank),
        SCRATCH_TEST(test_bad_input_is_reported_once),
        SCRATCH_TEST(test_a_build_without_mpi_refuses_to_be_launched),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
