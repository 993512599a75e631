#include "harness/cli/destination.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agents/file/paths.h"
#include "games/base/memory.h"
#include "harness/output/output_file.h"

/* The folder must exist, but the file need not. */
static char *resolve(const char *path) {
    char *whole = realpath(path, nullptr), *copy = memory_printf("%s", path),
         *folder = realpath(dirname(copy), nullptr);
    const char *slash = strrchr(path, '/');
    char *resolved = whole ? memory_printf("%s", whole)
                           : memory_printf("%s/%s", folder ? folder : "", slash ? slash + 1 : path);
    free(whole);
    free(copy);
    free(folder);
    return resolved;
}

/* -o is easily typed for --db. Only a plain file is opened, since a pipe would lose what was read. */
static bool holds_a_database(const char *path) {
    static const char SIGNATURE[] = "SQLite format 3";
    char start[sizeof SIGNATURE];
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : nullptr;
    bool holds =
        file && fread(start, sizeof start, 1, file) == 1 && memcmp(start, SIGNATURE, sizeof start) == 0;
    if (file)
        fclose(file);
    return holds;
}

bool destination_check(const Arguments *arguments, const char *path, Problem *problem) {
    static const char *const PARTS[] = {"", "-wal", "-shm", "-journal"};
    if (strcmp(path, "-") == 0)
        return problem_input(problem,
                             "-: for standard output write /dev/stdout, and for a file of that name ./-");
    char *output = resolve(path), *database = resolve(arguments_database(arguments));
    size_t length = strlen(database);
    bool same = false;
    for (size_t i = 0; i < COUNT_OF(PARTS) && strncmp(output, database, length) == 0; i++)
        same |= strcmp(output + length, PARTS[i]) == 0;
    free(output);
    free(database);
    if (same || holds_a_database(path))
        return problem_input(problem, "%s: that is %s database; choose another file to write", path,
                             same ? "the" : "a");
    return output_file_check(path, problem);
}

bool destination_check_page(const Arguments *arguments, const char *path, Problem *problem) {
    bool is_page = path_ends_in(path, ".html") || path_ends_in(path, ".htm"),
         is_device = strncmp(path, "/dev/", strlen("/dev/")) == 0;
    return destination_check(arguments, path, problem) &&
           (is_page || is_device ||
            problem_input(problem, "%s: this is a page for a browser; end its name in .html", path));
}
