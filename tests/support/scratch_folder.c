#include "tests/support/scratch_folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "tests/support/test.h"

typedef struct {
    char *home, *folder;
} Visit;

static const Visit *current;

int scratch_folder_enter(void **state) {
    Visit *visit = memory_zeroed(1, sizeof *visit);
    *visit = (Visit){.home = getcwd(nullptr, 0), .folder = memory_printf("/tmp/kumite-test-XXXXXX")};
    current = *state = visit;
    return mkdtemp(visit->folder) ? chdir(visit->folder) : -1;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

int scratch_folder_leave(void **state) {
    Visit *visit = *state;
    int failed = chdir(visit->home) || nftw(visit->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(visit->home);
    free(visit->folder);
    free(visit);
    return failed;
}

const char *scratch_home() {
    return current->home;
}

void scratch_write(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
