#include "harness/chart/gnuplot.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/temporary.h"

enum { READ_SIZE = 1 << 16, QUOTED_ERROR_SIZE = 600 };

static bool spawn(pid_t *child, int input, int output, int errors, Problem *problem) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    char *arguments[] = {"gnuplot", "--default-settings", nullptr};
    int error = posix_spawnp(child, arguments[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT)
        return problem_failed(problem,
                              "plots need gnuplot, which is not on the PATH; install it with 'sudo apt "
                              "install gnuplot-nox' (Debian, Ubuntu) or your system's package 'gnuplot'");
    return !error || problem_failed(problem, "cannot start gnuplot: %s", strerror(error));
}

static char *read_to_end(int descriptor, size_t *size) {
    char *bytes = nullptr;
    ssize_t got = 0;
    *size = 0;
    do {
        *size += (size_t)got;
        bytes = memory_resize(bytes, *size + READ_SIZE, 1);
        got = TEMP_FAILURE_RETRY(read(descriptor, bytes + *size, READ_SIZE));
    } while (got > 0);
    bytes[*size] = '\0';
    return bytes;
}

static bool reap(pid_t child, FILE *errors, size_t output_size, Problem *problem) {
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return problem_failed(problem, "cannot wait for gnuplot: %s", strerror(errno));
    if (WIFSIGNALED(status))
        return problem_failed(problem, "gnuplot was stopped: %s", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == 0 && output_size > 0)
        return true;
    /* The cause is the last thing that it says. */
    char said[QUOTED_ERROR_SIZE + 1] = "";
    bool placed = fseek(errors, -QUOTED_ERROR_SIZE, SEEK_END) == 0 || fseek(errors, 0, SEEK_SET) == 0;
    size_t length = placed ? fread(said, 1, QUOTED_ERROR_SIZE, errors) : 0;
    while (length > 0 && isspace((unsigned char)said[length - 1]))
        said[--length] = '\0';
    const char *last_line = strrchr(said, '\n') ? strrchr(said, '\n') : said;
    return problem_failed(problem, "gnuplot failed: %s",
                          length ? last_line + strspn(last_line, " \t\n") : "it drew nothing");
}

/* The script and the messages are files and only the output is a pipe, so neither process waits on
   the other. */
static char *run(FILE *input, FILE *errors, size_t *size, Problem *problem) {
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        problem_failed(problem, "cannot make a pipe for gnuplot: %s", strerror(errno));
        return nullptr;
    }
    pid_t child = 0;
    bool started = spawn(&child, fileno(input), output[1], fileno(errors), problem);
    close(output[1]);
    char *bytes = read_to_end(output[0], size);
    close(output[0]);
    if (started && reap(child, errors, *size, problem))
        return bytes;
    free(bytes);
    return nullptr;
}

char *gnuplot_run(const char *script, size_t *size, Problem *problem) {
    FILE *input = temporary_open(), *errors = temporary_open();
    char *bytes = nullptr;
    if (input && errors && fputs(script, input) >= 0 && fflush(input) == 0 && fseek(input, 0, SEEK_SET) == 0)
        bytes = run(input, errors, size, problem);
    else
        problem_failed(problem, "cannot write a temporary file for gnuplot in %s: %s", temporary_folder(),
                       strerror(errno));
    if (input)
        fclose(input);
    if (errors)
        fclose(errors);
    return bytes;
}

/* Inside double quotes gnuplot runs `commands` before it decodes escapes, so a byte that is written in octal
   can mean nothing but itself. Digits are escaped too: after "\055" it would take a "1" as a fourth octal
   digit. */
void gnuplot_quote(FILE *script, const char *text) {
    char *mended = memory_printf("%s", text);
    text_mend(mended);
    fputc('"', script);
    for (const unsigned char *at = (const unsigned char *)mended; *at; at++) {
        if (*at < 0x80 && isalpha(*at))
            fputc(*at, script);
        else
            fprintf(script, "\\%03o", *at < ' ' || *at == 0x7F ? ' ' : *at);
    }
    fputc('"', script);
    free(mended);
}
