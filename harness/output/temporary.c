#include "harness/output/temporary.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "games/base/memory.h"

const char *temporary_folder() {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

FILE *temporary_open() {
    char *path = memory_printf("%s/kumite-XXXXXX", temporary_folder());
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    free(path);
    return descriptor < 0 ? nullptr : fdopen(descriptor, "w+");
}
