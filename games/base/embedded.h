/* Text files that are compiled into the program: the presets and the SQL. embed.sh writes the table. */
#ifndef KUMITE_EMBEDDED_H
#define KUMITE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name; /* its path in the source tree, such as "agents/presets/puzzle/easy.ini" */
    const char *text;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[]; /* sorted by name */
extern const size_t embedded_file_count;

#endif
