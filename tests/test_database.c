/* The database file: its formats, files that are not its own, and deleting runs. */
#include <linux/capability.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "db/claim.h"
#include "db/format.h"
#include "games/base/memory.h"
#include "harness/output/json.h"
#include "tests/support/command.h"
#include "tests/support/dice.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

#define SMALL_RUN "compare puzzle easy easy --games 2"
#define COLUMNS                                                                                          \
    "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type IN ('table', " \
    "'view') ORDER BY t.name, c.cid"

static long file_system = EXT4_SUPER_MAGIC;

/* Stands in for the system's, within this program only. */
int statfs(const char *, struct statfs *buf) {
    *buf = (struct statfs){.f_type = file_system};
    return 0;
}

static const char *rows(const char *sql) {
    return database_rows("kumite.db", sql);
}

static char *kept_rows(const char *path, const char *sql) {
    return memory_printf("%s", database_rows(path, sql));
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
static void test_the_sample_of_every_format_opens_whole(void **) {
    command_output("kumite " SMALL_RUN " --db new.db");
    char *columns = kept_rows("new.db", COLUMNS);
    for (int version = 1; version <= format_current().version; version++) {
        dice_copy_sample(version);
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

static void test_an_upgrade_leaves_the_views_as_they_were(void **) {
    dice_copy_sample(1);
    static const char VIEWS[] = VIEWS_OF_TOTALS "SELECT * FROM results";
    char *before = kept_rows("kumite.db", VIEWS);
    assert_has(before, "keen|idle|10|");
    command_output("kumite runs");
    assert_int_equal(strtol(rows("PRAGMA user_version"), nullptr, 10), format_current().version);
    assert_string_equal(rows(VIEWS), before);
    free(before);
}

/* It would store matches and no totals, so the views would stay as they were at the upgrade. */
static void test_an_upgrade_waits_for_the_run_of_an_older_program(void **) {
    dice_copy_sample(1);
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
static void test_stored_totals_are_those_of_the_rows(void **) {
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

static void test_migrations_are_taken_all_or_none(void **) {
    static const char FIRST[] = "DROP VIEW runs; ALTER TABLE run_rows ADD COLUMN stars INTEGER DEFAULT 3";
    int version = format_current().version;
    dice_copy_sample(version);
    Problem problem;
    assert_false(upgrade_by(FIRST, "UPDATE run_rows SET moons = 1", &problem));
    assert_has(problem.message, "moons");
    command_output("cmp kumite.db '%s/tests/data/format-%d.db'", scratch_home(), version);

    assert_no_problem(upgrade_by(FIRST, "UPDATE run_rows SET stars = stars + 1", &problem), &problem);
    assert_string_equal(rows("SELECT sum(stars) FROM run_rows; SELECT count(*) FROM runs"), "20\n5\n");
    assert_int_equal(strtol(rows("PRAGMA user_version"), nullptr, 10), version + 2);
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

static void test_a_newer_or_foreign_file_is_refused_untouched(void **) {
    dice_copy_sample(1);
    rows("PRAGMA user_version = 99");
    assert_refused_untouched("a newer kumite wrote this database (format 99");
    scratch_write("kumite.db", "");
    rows("CREATE TABLE recipes (name)");
    assert_refused_untouched("not a kumite database");
    scratch_write("kumite.db", "Dear diary,\n");
    assert_refused_untouched("not a database");
    scratch_write("kumite.db", "\n");
    assert_refused_untouched("not a kumite database");

    sqlite3 *other = nullptr;
    sqlite3_open("kumite.db", &other);
    sqlite3_exec(other, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)", nullptr, nullptr, nullptr);
    sqlite3_db_config(other, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    sqlite3_close(other);
    assert_refused_untouched("not a kumite database");
}

static void test_any_file_name_is_just_a_name(void **) {
    assert_string_equal(
        command_output("for name in ':memory:' 'file:a?mode=ro#%%41' '勝 率'; do "
                       "kumite " SMALL_RUN " --db \"$name\" > /dev/null && "
                       "kumite show --db \"$PWD/$name\" > /dev/null || exit; done; LC_ALL=C ls"),
        ":memory:\nfile:a?mode=ro#%41\n勝 率\n");
}

static void test_a_read_only_folder_can_be_read(void **) {
    /* From here on, even root's children heed permissions. */
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0)
        skip();
    command_output("mkdir shelf && kumite " SMALL_RUN " --db shelf/old.db && chmod a-w shelf");
    assert_has(command_output("kumite show --db shelf/old.db"), "2 games");
    assert_has(command_output("chmod a-w shelf/old.db && kumite runs --db shelf/old.db"), "done");
    command_fails("kumite " SMALL_RUN " --db shelf/old.db", 2, "read-only");
    command_fails("kumite delete 1 --db shelf/old.db", 2, "read-only");
    command_output("chmod u+w shelf && cp '%s/tests/data/format-1.db' shelf && chmod a-w shelf",
                   scratch_home());
    assert_has(
        command_output("for run in 1 2 3 4 5; do kumite show $run --db shelf/format-1.db || exit; done; "
                       "kumite export 2 --view win_rates --db shelf/format-1.db"),
        "2,keen,idle,10,");
    command_output("chmod u+w shelf");
}

static void test_a_network_file_system_gets_no_write_ahead_log(void **) {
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

static void test_deleting_takes_one_run_whole_and_its_number_with_it(void **) {
    dice_set_out();
    command_output("kumite " DICE_COMPARE " --games 10");
    char *before = rows_of_each("table", "*_rows", "SELECT * FROM \"%w\";");
    long pages = strtol(rows("PRAGMA page_count"), nullptr, 10);
    command_output("kumite tune ./dice.so idle.ini -o out.ini --games 3000 --check 10 --seed 77");
    /* So that it takes more than one transaction. */
    rows("UPDATE seat_rows SET match = 100000 + match WHERE run = 2 AND match < 10");
    command_fails("kumite delete", 2, "usage");
    command_fails("kumite delete 3", 2, "there is no run 3");
    assert_has(command_output("kumite delete 2 && test -f out.ini"), "seed 77): kumite tune");

    char *after = rows_of_each("table", "*_rows", "SELECT * FROM \"%w\";");
    assert_string_equal(after, before);
    assert_in_range(strtol(rows("PRAGMA page_count"), nullptr, 10), 1, pages + 8);
    assert_int_equal(json_whole_at(command_json("kumite " SMALL_RUN " --json"), "run"), 3);
    free(before);
    free(after);
}

static void test_a_person_is_asked_before_deleting(void **) {
    static const char AT_A_TERMINAL[] = "python3 -c 'import os, pty, subprocess, sys\n"
                                        "keys, terminal = pty.openpty()\n"
                                        "os.write(keys, sys.argv[1].encode() + b\"\\n\")\n"
                                        "sys.exit(subprocess.call(sys.argv[2:], stdin=terminal))'";
    dice_copy_sample(1);
    assert_has(command_run("%s '' \"$KUMITE\" delete 1", AT_A_TERMINAL).error, "10 games for good? [y/N]");
    command_output("%s y \"$KUMITE\" delete 2 && %s n \"$KUMITE\" delete 3 -$(printf y%%.0s $(seq 999))",
                   AT_A_TERMINAL, AT_A_TERMINAL);
    assert_string_equal(rows("SELECT run FROM runs"), "1\n4\n5\n");
}

int main() {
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
        SCRATCH_TEST(test_a_read_only_folder_can_be_read),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
