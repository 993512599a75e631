/* The database file: its formats, files that are not its own, deleting runs, and its views. */
#include <linux/capability.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "db/claim.h"
#include "db/format.h"
#include "db/recall.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"
#include "harness/summary/distinct.h"
#include "tests/support/command.h"
#include "tests/support/dice.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define SMALL_RUN "compare puzzle easy easy --games 2"
#define COLUMNS                                                                                          \
    "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type IN ('table', " \
    "'view') ORDER BY t.name, c.cid"

static char *top;
static long file_system = EXT4_SUPER_MAGIC;

/* Stands in for the system's, within this program only. */
int statfs(const char *file, struct statfs *buf) {
    (void)file;
    *buf = (struct statfs){.f_type = file_system};
    return 0;
}

static const char *rows(const char *sql) {
    return database_rows("kumite.db", sql);
}

static char *kept_rows(const char *path, const char *sql) {
    return memory_printf("%s", database_rows(path, sql));
}

static void copy_sample(int version) {
    command_output("cp '%s/tests/data/format-%d.db' kumite.db && chmod u+w kumite.db", top, version);
}

/* Runs SQL on each table or view that fits the pattern, which stands in it as %w. */
static char *rows_of_each(const char *type, const char *pattern, const char *sql) {
    char *maker = sqlite3_mprintf(
        "SELECT printf(%Q, name) FROM sqlite_schema WHERE type = %Q AND name GLOB %Q", sql, type, pattern);
    char *statements = kept_rows("kumite.db", maker), *found = kept_rows("kumite.db", statements);
    sqlite3_free(maker);
    free(statements);
    return found;
}

/* If this fails after a change to db/, add a migration. For a format that was never released, run `make
   sample-database`. */
static void test_the_sample_of_every_format_opens_whole(void **state) {
    (void)state;
    command_output("kumite " SMALL_RUN " --db new.db");
    char *columns = kept_rows("new.db", COLUMNS);
    for (int version = 1; version <= format_current().version; version++) {
        copy_sample(version);
        command_output("for run in 1 2 3 4 5; do kumite show $run || exit; done");
        assert_string_equal(rows(COLUMNS), columns);
        free(rows_of_each("view", "*", "SELECT * FROM \"%w\";"));
        assert_string_equal(
            rows("SELECT group_concat(command) FROM runs;"
                 "SELECT count(*) FROM results WHERE run = 1;"
                 "SELECT count(*) FROM agents WHERE run = 1;"
                 "SELECT value FROM coefficients WHERE run = 2 AND agent = 'idle' AND name = 'place';"
                 "SELECT games FROM win_rates WHERE run = 2;"
                 "SELECT max(games) FROM tuning_progress;"
                 "SELECT count(*) FROM sweep_points;"
                 "PRAGMA integrity_check"),
            "compare,compare,tune,sweep,calibrate\n20\n2\n2.0\n10\n20\n2\nok\n");
        assert_int_equal(json_whole_at(command_json("kumite " SMALL_RUN " --json"), "run"), 6);
    }
    free(columns);
}

#define VIEWS_OF_TOTALS                                                                                     \
    "SELECT run, a, b, games, wins, draws, losses, round(score, 9), round(mean_a, 9), round(mean_b, 9) "    \
    "FROM win_rates;"                                                                                       \
    "SELECT run, point, agent, name, value, games, wins, draws, losses, round(score, 9), round(mean_a, 9) " \
    "FROM sweep_points;"                                                                                    \
    "SELECT run, games, name, value, round(score, 9), round(mean_a, 9) FROM tuning_progress;"

static void test_an_upgrade_leaves_the_views_as_they_were(void **state) {
    (void)state;
    copy_sample(1);
    char *before = kept_rows("kumite.db", VIEWS_OF_TOTALS);
    assert_has(before, "keen|idle|10|");
    command_output("kumite runs");
    assert_int_equal(strtol(rows("PRAGMA user_version"), NULL, 10), format_current().version);
    assert_string_equal(rows(VIEWS_OF_TOTALS), before);
    free(before);
}

/* It would store matches and no totals, so the views would stay as they were at the upgrade. */
static void test_an_upgrade_waits_for_the_run_of_an_older_program(void **state) {
    (void)state;
    copy_sample(1);
    Database older = {.path = "kumite.db"};
    Problem problem;
    assert_int_equal(sqlite3_open(older.path, &older.connection), SQLITE_OK);
    assert_no_problem(claim_init(&older, &problem) && claim_run(&older, 3, &problem), &problem);
    assert_has(command_output("kumite show 3 && kumite export 2 --view win_rates"), "2,keen,idle,10,");
    command_fails("kumite " SMALL_RUN, 2, "an older kumite is at work on run 3");
    assert_string_equal(rows("PRAGMA user_version"), "1\n");
    database_close(&older);
    command_output("kumite " SMALL_RUN);
}

/* The migration adds up the rows in SQL, and so is a second opinion on what each commit has stored. */
static void test_stored_totals_are_those_of_the_rows(void **state) {
    (void)state;
    dice_set_out();
    command_output(
        "for seats in 1 2 3; do options=\"--set seats=$seats --seed 1\"; "
        "kumite " DICE_COMPARE " keen.ini --games 12000 $options && "
        "kumite sweep ./dice.so idle.ini --vary pips=1..300:1 --games 6 $options && "
        "kumite tune ./dice.so idle.ini -o out.ini --games 600 --check 100 $options || exit; done; "
        "kumite compare ./dice.so keen.ini --set seats=1 --games 5 && "
        "kumite " DICE_COMPARE " --sprt 0,50");
    char *stored = kept_rows("kumite.db", VIEWS_OF_TOTALS);
    rows("DROP TABLE total_rows; DROP INDEX contests_of_searches; DROP INDEX agents_by_name; PRAGMA "
         "user_version = 1;"
         "CREATE INDEX contests_by_a ON contest_rows (run, a); CREATE INDEX contests_by_b ON contest_rows "
         "(run, b)");
    command_output("kumite runs");
    assert_string_equal(rows(VIEWS_OF_TOTALS), stored);
    free(stored);
}

static bool upgrade_by(const char *first, const char *second, Problem *problem) {
    Format format = format_current();
    format.steps[format.version++] = first;
    format.steps[format.version++] = second;
    Database database;
    assert_no_problem(database_open_to_write(&database, "kumite.db", problem), problem);
    bool upgraded = format_upgrade(&database, &format, problem);
    database_close(&database);
    return upgraded;
}

static void test_migrations_are_taken_all_or_none(void **state) {
    (void)state;
    static const char FIRST[] = "DROP VIEW runs; ALTER TABLE run_rows ADD COLUMN stars INTEGER DEFAULT 3";
    int version = format_current().version;
    copy_sample(version);
    Problem problem;
    assert_false(upgrade_by(FIRST, "UPDATE run_rows SET moons = 1", &problem));
    assert_has(problem.message, "moons");
    command_output("cmp kumite.db '%s/tests/data/format-%d.db'", top, version);

    assert_no_problem(upgrade_by(FIRST, "UPDATE run_rows SET stars = stars + 1", &problem), &problem);
    assert_string_equal(rows("SELECT sum(stars) FROM run_rows; SELECT count(*) FROM runs"), "20\n5\n");
    assert_int_equal(strtol(rows("PRAGMA user_version"), NULL, 10), version + 2);
}

static void assert_refused_untouched(const char *message) {
    static const char *const LINES[] = {"kumite " SMALL_RUN, "kumite runs", "kumite resume",
                                        "kumite delete 1"};
    char *before = memory_printf("%s", command_output("cksum kumite.db *-wal 2> /dev/null; ls"));
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        command_fails(LINES[i], 2, message);
        assert_string_equal(command_output("cksum kumite.db *-wal 2> /dev/null; ls"), before);
    }
    free(before);
    command_output("rm kumite.db*");
}

static void test_a_newer_or_foreign_file_is_refused_untouched(void **state) {
    (void)state;
    copy_sample(1);
    rows("PRAGMA user_version = 99");
    assert_refused_untouched("a newer kumite wrote this database (format 99");
    scratch_write("kumite.db", "");
    rows("CREATE TABLE recipes (name)");
    assert_refused_untouched("not a kumite database");
    scratch_write("kumite.db", "Dear diary,\n");
    assert_refused_untouched("not a database");
    scratch_write("kumite.db", "\n");
    assert_refused_untouched("not a kumite database");

    sqlite3 *other = NULL;
    sqlite3_open("kumite.db", &other);
    sqlite3_exec(other, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)", NULL, NULL, NULL);
    sqlite3_db_config(other, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(other);
    assert_refused_untouched("not a kumite database");
}

static void test_any_file_name_is_just_a_name(void **state) {
    (void)state;
    assert_string_equal(
        command_output("for name in ':memory:' 'file:a?mode=ro#%%41' '勝 率'; do "
                       "kumite " SMALL_RUN " --db \"$name\" > /dev/null && "
                       "kumite show --db \"$PWD/$name\" > /dev/null || exit; done; LC_ALL=C ls"),
        ":memory:\nfile:a?mode=ro#%41\n勝 率\n");
}

static void test_a_read_only_folder_can_be_read(void **state) {
    (void)state;
    /* From here on, even root's children heed permissions. */
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0)
        skip();
    command_output("mkdir shelf && kumite " SMALL_RUN " --db shelf/old.db && chmod a-w shelf");
    assert_has(command_output("kumite show --db shelf/old.db"), "2 games");
    assert_has(command_output("chmod a-w shelf/old.db && kumite runs --db shelf/old.db"), "done");
    command_fails("kumite " SMALL_RUN " --db shelf/old.db", 2, "read-only");
    command_fails("kumite delete 1 --db shelf/old.db", 2, "read-only");
    command_output("chmod u+w shelf && cp '%s/tests/data/format-1.db' shelf && chmod a-w shelf", top);
    assert_has(
        command_output("for run in 1 2 3 4 5; do kumite show $run --db shelf/format-1.db || exit; done; "
                       "kumite export 2 --view win_rates --db shelf/format-1.db"),
        "2,keen,idle,10,");
    command_output("chmod u+w shelf");
}

static void test_a_network_file_system_gets_no_write_ahead_log(void **state) {
    (void)state;
    static const long KINDS[] = {EXT4_SUPER_MAGIC, NFS_SUPER_MAGIC};
    static const char *const MODES[] = {"wal\n", "delete\n"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Database database;
        Problem problem;
        file_system = KINDS[i];
        bool opened = database_open_to_write(&database, "kumite.db", &problem);
        file_system = KINDS[0];
        assert_no_problem(opened, &problem);
        database_close(&database);
        assert_string_equal(rows("PRAGMA journal_mode"), MODES[i]);
    }
}

static void test_deleting_takes_one_run_whole_and_its_number_with_it(void **state) {
    (void)state;
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games 10");
    char *before = rows_of_each("table", "*_rows", "SELECT * FROM \"%w\";");
    long pages = strtol(rows("PRAGMA page_count"), NULL, 10);
    command_output("kumite tune ./dice.so idle.ini -o out.ini --games 3000 --check 10 --seed 77");
    /* So that it takes more than one transaction. */
    rows("UPDATE seat_rows SET match = 100000 + match WHERE run = 2 AND match < 10");
    command_fails("kumite delete", 2, "usage");
    command_fails("kumite delete 3", 2, "there is no run 3");
    assert_has(command_output("kumite delete 2 && test -f out.ini"), "seed 77): kumite tune");

    char *after = rows_of_each("table", "*_rows", "SELECT * FROM \"%w\";");
    assert_string_equal(after, before);
    assert_in_range(strtol(rows("PRAGMA page_count"), NULL, 10), 1, pages + 8);
    assert_int_equal(json_whole_at(command_json("kumite " SMALL_RUN " --json"), "run"), 3);
    free(before);
    free(after);
}

static void test_a_person_is_asked_before_deleting(void **state) {
    (void)state;
    static const char AT_A_TERMINAL[] = "python3 -c 'import os, pty, subprocess, sys\n"
                                        "keys, terminal = pty.openpty()\n"
                                        "os.write(keys, sys.argv[1].encode() + b\"\\n\")\n"
                                        "sys.exit(subprocess.call(sys.argv[2:], stdin=terminal))'";
    copy_sample(1);
    assert_has(command_run("%s '' \"$KUMITE\" delete 1", AT_A_TERMINAL).error, "10 games for good? [y/N]");
    command_output("%s y \"$KUMITE\" delete 2 && %s n \"$KUMITE\" delete 3 --yes", AT_A_TERMINAL,
                   AT_A_TERMINAL);
    assert_string_equal(rows("SELECT run FROM runs"), "1\n4\n5\n");
}

static void test_distinct_games_are_those_of_the_rows(void **state) {
    (void)state;
    dice_set_out();
    const json_t *pairings = json_object_get(
        command_json("kumite " DICE_COMPARE " keen.ini --games 3000 --set rounds=1 --seed 1 --json"),
        "pairings");
    assert_int_equal(json_array_size(pairings), 3);
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        char *sql = memory_printf("SELECT count(DISTINCT hash) FROM match_rows WHERE contest = %zu", i);
        int64_t counted = json_whole_at(json_array_get(pairings, i), "distinct_games");
        assert_int_equal(counted, strtol(rows(sql), NULL, 10));
        assert_in_range(counted, 1000, 2999);
        free(sql);
    }
}

static void test_distinct_games_are_counted_exactly_beyond_what_memory_holds(void **state) {
    (void)state;
    enum { ROUNDS = 3, HASHES = 200000, FEW = 7 };
    Distinct distinct = {0};
    for (uint64_t round = 0; round < ROUNDS; round++) {
        for (uint64_t i = 0; i < HASHES; i++) {
            distinct_add(&distinct, 0, i);
            distinct_add(&distinct, 1, round * HASHES + i);
            distinct_add(&distinct, 2, i % FEW);
        }
        int64_t counts[3] = {0};
        Problem problem;
        assert_no_problem(distinct_count(&distinct, counts, &problem), &problem);
        assert_int_equal(counts[0], HASHES);
        assert_int_equal(counts[1], (round + 1) * HASHES);
        assert_int_equal(counts[2], FEW);
    }
    assert_non_null(distinct.file);
    distinct_destroy(&distinct);
}

static void test_results_are_shown_even_if_no_temporary_file_can_be_written(void **state) {
    (void)state;
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games 100000 --seed 1");
    const json_t *summary = command_json("ulimit -f 128; kumite show --json");
    const json_t *pairing = json_array_get(json_object_get(summary, "pairings"), 0);
    assert_int_equal(json_whole_at(pairing, "games"), 100000);
    assert_true(json_is_null(json_object_get(pairing, "distinct_games")));
    assert_has(json_string_value(json_array_get(json_object_get(summary, "notes"), 0)), "File too large");

    assert_has(command_output("TMPDIR=spare kumite show"), "a temporary file in spare: No such file");
    summary = command_json("mkdir spare && TMPDIR=spare kumite show --json && rmdir spare");
    pairing = json_array_get(json_object_get(summary, "pairings"), 0);
    assert_int_equal(json_whole_at(pairing, "distinct_games"),
                     strtol(rows("SELECT count(DISTINCT hash) FROM results"), NULL, 10));
}

static void assert_view_agrees(const char *command, const char *list, const char *view) {
    const json_t *pairings = json_object_get(command_json("kumite %s --games 50 --json", command), list);
    char *expected = memory_printf("%s", "");
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        text_append(&expected, "50|%ld|%ld|%.4f|%.4f\n", json_whole_at(pairing, "wins"),
                    json_whole_at(pairing, "losses"), json_figure_at(pairing, "score"),
                    json_number_value(json_object_get(pairing, "mean_a")));
    }
    char *sql = memory_printf("SELECT games, wins, losses, printf('%%.4f|%%.4f', score, mean_a) FROM %s "
                              "WHERE run = (SELECT max(run) FROM runs)",
                              view);
    assert_true(*expected);
    assert_string_equal(rows(sql), expected);
    free(sql);
    free(expected);
}

static void test_the_views_agree_with_the_summary(void **state) {
    (void)state;
    dice_set_out();
    assert_view_agrees(DICE_COMPARE " keen.ini --set seats=3", "pairings", "win_rates");
    assert_view_agrees(DICE_COMPARE " keen.ini --set seats=1", "pairings", "win_rates");
    assert_view_agrees("sweep ./dice.so idle.ini --vary pips=0..3:1", "points", "sweep_points");
    assert_view_agrees("sweep ./dice.so idle.ini --vary pips=0..3:1 --set seats=1", "points", "sweep_points");
}

/* Counts SQLite's instructions, which unlike time is the same on every machine. */
static int cost_of_views(const char *const *views, const char *runs) {
    Database database;
    Problem problem;
    assert_no_problem(database_open_to_read(&database, "kumite.db", &problem), &problem);
    int cost = 0;
    for (; *views; views++) {
        char *sql = memory_printf("SELECT * FROM %s WHERE run %s", *views, runs);
        sqlite3_stmt *statement = database_prepare(&database, sql, NULL, &problem);
        assert_no_problem(statement, &problem);
        while (sqlite3_step(statement) == SQLITE_ROW)
            continue;
        cost += sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
        sqlite3_finalize(statement);
        free(sql);
    }
    database_close(&database);
    return cost;
}

static void test_other_runs_do_not_slow_the_views(void **state) {
    (void)state;
    dice_set_out();
    static const char *const VIEWS[] = {"runs",      "results",      "agents",          "coefficients",
                                        "win_rates", "sweep_points", "tuning_progress", "people_results",
                                        NULL};
    copy_sample(1);
    int alone = cost_of_views(VIEWS, "BETWEEN 2 AND 4"), one_alone = cost_of_views(VIEWS, "= 3");
    command_output(
        "for seats in 1 2; do kumite tune ./dice.so idle.ini -o out.ini --seed 1 --set seats=$seats; done");
    assert_in_range(cost_of_views(VIEWS, "BETWEEN 2 AND 4"), alone / 2, alone + alone / 10);
    assert_in_range(cost_of_views(VIEWS, "= 3"), one_alone / 2, one_alone + one_alone / 10);
}

static void test_more_matches_do_not_slow_the_views_of_totals(void **state) {
    (void)state;
    static const char *const VIEWS[] = {"win_rates", "sweep_points", "tuning_progress", NULL};
    dice_set_out();
    command_output("for games in 10 10000; do kumite " DICE_COMPARE " --games $games --set seats=1; done");
    int few = cost_of_views(VIEWS, "= 1");
    assert_in_range(cost_of_views(VIEWS, "= 2"), few / 2, few + few / 10);
}

static void test_joining_views_costs_the_same_for_each_point(void **state) {
    (void)state;
    static const char *const JOINS[] = {"sweep_points JOIN agents USING (run, agent)",
                                        "results JOIN agents USING (run, agent)",
                                        "sweep_points JOIN coefficients USING (run, agent, name)", NULL};
    dice_set_out();
    command_output("for points in 30 300; do kumite sweep ./dice.so idle.ini --vary pips=1..$points:1 "
                   "--games 2 || exit; done");
    int few = cost_of_views(JOINS, "= 1");
    assert_in_range(cost_of_views(JOINS, "= 2"), 5 * few, 11 * few);
}

static void test_reading_a_run_back_costs_the_same_for_each_match(void **state) {
    (void)state;
    enum { MATCHES = 40000, MOST_STEPS_PER_MATCH = 200 };
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games %d", MATCHES);
    Database database;
    Problem problem;
    assert_no_problem(database_open_to_read(&database, "kumite.db", &problem), &problem);
    Recall recall = {.database = &database, .run = 1};
    for (int32_t seat = 0; seat < 2 * MATCHES; seat++) {
        assert_no_problem(recall_seat(&recall, seat / 2, seat % 2, &problem), &problem);
        assert_in_range(sqlite3_stmt_status(recall.rows, SQLITE_STMTSTATUS_VM_STEP, 1), 1,
                        MOST_STEPS_PER_MATCH);
    }
    assert_false(recall_seat(&recall, MATCHES, 0, &problem));
    assert_has(problem.message, "match 40000 of run 1 is missing");
    recall_rest(&recall);
    database_close(&database);
}

int main(void) {
    top = getcwd(NULL, 0);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(test_the_sample_of_every_format_opens_whole),
        SCRATCH_TEST(test_an_upgrade_leaves_the_views_as_they_were),
        SCRATCH_TEST(test_an_upgrade_waits_for_the_run_of_an_older_program),
        SCRATCH_TEST(test_stored_totals_are_those_of_the_rows),
        SCRATCH_TEST(test_migrations_are_taken_all_or_none),
        SCRATCH_TEST(test_a_newer_or_foreign_file_is_refused_untouched),
        SCRATCH_TEST(test_any_file_name_is_just_a_name),
        SCRATCH_TEST(test_a_network_file_system_gets_no_write_ahead_log),
        SCRATCH_TEST(test_deleting_takes_one_run_whole_and_its_number_with_it),
        SCRATCH_TEST(test_a_person_is_asked_before_deleting),
        SCRATCH_TEST(test_distinct_games_are_those_of_the_rows),
        cmocka_unit_test(test_distinct_games_are_counted_exactly_beyond_what_memory_holds),
        SCRATCH_TEST(test_results_are_shown_even_if_no_temporary_file_can_be_written),
        SCRATCH_TEST(test_the_views_agree_with_the_summary),
        SCRATCH_TEST(test_other_runs_do_not_slow_the_views),
        SCRATCH_TEST(test_more_matches_do_not_slow_the_views_of_totals),
        SCRATCH_TEST(test_joining_views_costs_the_same_for_each_point),
        SCRATCH_TEST(test_reading_a_run_back_costs_the_same_for_each_match),
        SCRATCH_TEST(test_a_read_only_folder_can_be_read),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(top);
    return failed;
}
