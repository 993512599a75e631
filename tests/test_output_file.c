#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "games/base/text.h"
#include "harness/output/output_file.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test.h"

static void assert_holds(const char *path, const char *expected) {
    Problem problem;
    char *text = text_read_file(path, &problem);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_writes(const char *path, const char *text) {
    Problem problem;
    if (!output_file_check(path, &problem) || !output_file_write(path, text, strlen(text), &problem))
        fail_msg("%s", problem.message);
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void assert_no_temporary_file() {
    glob_t found;
    assert_int_equal(glob(".[!.]*", 0, nullptr, &found), GLOB_NOMATCH);
    globfree(&found);
}

static void permissions_follow_the_umask_and_then_the_old_file(void **) {
    mode_t old_mask = umask(027);
    assert_writes("a", "first");
    assert_int_equal(mode_of("a") & 0777, 0640);
    assert_int_equal(chmod("a", 0604), 0);
    assert_writes("a", "2nd");
    umask(old_mask);
    assert_int_equal(mode_of("a") & 0777, 0604);
    assert_holds("a", "2nd");
    assert_no_temporary_file();
}

static void a_link_stays_a_link(void **) {
    assert_int_equal(mkdir("sub", 0700) || symlink("sub/real", "link"), 0);
    scratch_write("sub/real", "old");
    assert_writes("link", "new");
    assert_true(S_ISLNK(mode_of("link")));
    assert_holds("sub/real", "new");
}

static void a_pipe_stays_a_pipe(void **) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_writes("pipe", "through");
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    assert_string_equal(text, "through");
    assert_true(S_ISFIFO(mode_of("pipe")));
    close(reader);
}

static void redirected_output_is_added_to(void **) {
    Problem problem;
    fflush(stdout);
    int saved = dup(STDOUT_FILENO), log = open("log", O_WRONLY | O_CREAT, 0600);
    dup2(log, STDOUT_FILENO);
    fputs("before ", stdout);
    bool written = output_file_write("/dev/stdout", "file", 4, &problem);
    fputs(" after", stdout);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(log);
    assert_true(written);
    assert_holds("log", "before file after");
}

static void a_failed_write_keeps_the_old_file(void **) {
    scratch_write("a", "old");
    Problem problem;
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 4, .rlim_max = limit.rlim_max});
    bool written = output_file_write("a", "too long", 8, &problem);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(written);
    assert_int_equal(problem.kind, PROBLEM_FAILED);
    assert_has(problem.message, "a: cannot write it: File too large");
    assert_holds("a", "old");
    assert_no_temporary_file();
}

static void the_check_names_the_cause_and_creates_nothing(void **) {
    static const char *const REFUSED[][2] = {
        {"none/a", "folder does not exist"},
        {"none/", "folder does not exist"},
        {".", "Is a directory"},
        {"file/a", "Not a directory"},
        {"dangling", "link to a file that does not exist"},
        {"", "No such file"},
    };
    scratch_write("file", "");
    assert_int_equal(symlink("nowhere", "dangling"), 0);
    Problem problem;
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        assert_false(output_file_check(REFUSED[i][0], &problem));
        assert_int_equal(problem.kind, PROBLEM_INPUT);
        assert_has(problem.message, REFUSED[i][1]);
        assert_false(output_file_write(REFUSED[i][0], "", 0, &problem));
    }
    assert_true(output_file_check("new", &problem));
    assert_int_equal(access("new", F_OK), -1);
    assert_no_temporary_file();
}

int main() {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(permissions_follow_the_umask_and_then_the_old_file),
        SCRATCH_TEST(a_link_stays_a_link),
        SCRATCH_TEST(a_pipe_stays_a_pipe),
        SCRATCH_TEST(redirected_output_is_added_to),
        SCRATCH_TEST(a_failed_write_keeps_the_old_file),
        SCRATCH_TEST(the_check_names_the_cause_and_creates_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
