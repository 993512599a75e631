/* Runs gnuplot as a child process, and spells text so that gnuplot takes it as text. */
#ifndef KUMITE_GNUPLOT_H
#define KUMITE_GNUPLOT_H

#include <stdio.h>

#include "games/base/problem.h"

/* Runs a script, without the user's own settings, and returns all that it printed: `*size` bytes and then a
   terminator, for the caller to free. The script must not `set output`, since gnuplot reports no
   write error. */
char *gnuplot_run(const char *script, size_t *size, Problem *problem);

/* Writes any text as a quoted string, for use with `noenhanced` and `set encoding utf8`. Control characters
   become spaces. Not for the labels of tics, where gnuplot reads '%' as a format. */
void gnuplot_quote(FILE *script, const char *text);

#endif
