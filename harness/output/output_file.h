/* Writes the files that a command leaves behind. Messages start with the path. */
#ifndef KUMITE_OUTPUT_FILE_H
#define KUMITE_OUTPUT_FILE_H

#include <stdio.h>

#include "games/base/problem.h"

/* Replaces the file in one step: after a failure or a crash it holds all of the old content or all of the
   new. A link is followed and stays a link, and an old file's permissions are kept. A read-only file is
   refused. A device or pipe is written as it is, and the program's own standard output or error is
   added to. */
bool output_file_write(const char *path, const void *bytes, size_t size, Problem *problem);

/* It need not look for errors of the stream. */
typedef bool OutputWriter(const void *content, FILE *stream, Problem *problem);

/* The same, for content that is too large to hold. If the writer fails, the old file stays. */
bool output_file_stream(const char *path, OutputWriter *writer, const void *content, Problem *problem);

/* Whether output_file_write() could write there now, to be asked before long work. It leaves nothing behind,
   and a refusal is an input problem. */
bool output_file_check(const char *path, Problem *problem);

#endif
