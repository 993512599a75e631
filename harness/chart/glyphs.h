/* Which characters the installed fonts can draw. For one that they cannot, gnuplot 5.4 paints a placeholder
   larger than the whole PNG or PDF, so it must never be given one. */
#ifndef KUMITE_CHART_GLYPHS_H
#define KUMITE_CHART_GLYPHS_H

#include <stdint.h>

/* Starts zeroed, and asks fontconfig when it first meets a character beyond ASCII. */
typedef struct {
    bool *drawable;
} Glyphs;

bool glyphs_have(Glyphs *glyphs, uint32_t character);

void glyphs_destroy(Glyphs *glyphs);

#endif
