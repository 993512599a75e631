/* Text files that are compiled into the program: presets, SQL and starting points. embed.sh writes
   the table. */
#ifndef KUMITE_EMBEDDED_H
#define KUMITE_EMBEDDED_H

#include "games/base/names.h"

typedef struct {
    const char *name; /* its path in the source tree, such as "agents/presets/puzzle/easy.ini" */
    const char *text;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[]; /* sorted by name */
extern const size_t embedded_file_count;

/* The text of a file, named in any letter case, or nullptr. */
static inline const char *embedded_text(const char *name) {
    int found = names_find(NAMES_OF(embedded_files, embedded_file_count), name);
    return found < 0 ? nullptr : embedded_files[found].text;
}

#endif
