/* Text: the files that users write (agents and positions), and strings that are built piece by piece. */
#ifndef KUMITE_TEXT_H
#define KUMITE_TEXT_H

#include <stddef.h>

#include "games/base/problem.h"

enum { TEXT_MAX_BYTES = 1 << 20 };

/* The whole of a UTF-8 file, less its byte order mark, for the caller to free. Line ends stay as they are.
   nullptr if the file is missing, too large or not UTF-8 text; the message starts with the path. */
char *text_read_file(const char *path, Problem *problem);

bool text_is_utf8(const char *text);

/* Replaces each byte that is not part of UTF-8 text with '?'. */
void text_mend(char *text);

/* The length of the line that starts here, without its line break: LF, CRLF or CR. */
size_t text_line_length(const char *line);

/* The same, with it. */
size_t text_line_length_with_break(const char *line);

/* Adds to the end of an allocated string, which may move. */
PRINTF_LIKE(2) void text_append(char **text, const char *format, ...);

#endif
