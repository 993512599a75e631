#include "harness/chart/glyphs.h"

#include <stdio.h>
#include <stdlib.h>

#include "games/base/memory.h"

enum { CHARACTERS = 0x110000 };

/* fc-list comes with the library that gnuplot draws text with. It prints ranges such as "20-7e a0". */
static bool *ask_fontconfig() {
    bool *drawable = memory_zeroed(CHARACTERS, sizeof *drawable);
    // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant
    FILE *ranges = popen("fc-list --format '%{charset} ' 2> /dev/null", "re");
    char range[16];
    while (ranges && fscanf(ranges, "%15s", range) == 1) {
        char *end = nullptr;
        unsigned long first = strtoul(range, &end, 16),
                      last = *end == '-' ? strtoul(end + 1, nullptr, 16) : first;
        for (unsigned long character = first; character <= last && character < CHARACTERS; character++)
            drawable[character] = true;
    }
    if (ranges)
        pclose(ranges);
    return drawable;
}

bool glyphs_have(Glyphs *glyphs, uint32_t character) {
    if (character < 0x80)
        return true;
    if (!glyphs->drawable)
        glyphs->drawable = ask_fontconfig();
    return character < CHARACTERS && glyphs->drawable[character];
}

void glyphs_destroy(Glyphs *glyphs) {
    free(glyphs->drawable);
}
