/* Files for the program's own use, which go when they are closed or it ends. */
#ifndef KUMITE_TEMPORARY_H
#define KUMITE_TEMPORARY_H

#include <stdio.h>

/* $TMPDIR, or else the system's. */
const char *temporary_folder();

/* As tmpfile(), which takes no notice of $TMPDIR and leaves its file open in every child. */
FILE *temporary_open();

#endif
