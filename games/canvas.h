/* The neutral grid that games draw into. Terminals and pages render it; a game knows neither. */
#ifndef KUMITE_CANVAS_H
#define KUMITE_CANVAS_H

#include <stdint.h>

/* What a cell is, not how it looks: the viewer picks the colours. Seat N is INK_SEAT + N. */
typedef enum { INK_PLAIN, INK_FAINT, INK_OBSTACLE, INK_WATER, INK_ROAD, INK_ACCENT, INK_SEAT } Ink;

typedef struct {
    char text[3]; /* up to two ASCII characters */
    uint8_t ink;
} CanvasCell;

typedef struct {
    int32_t width, height;
    CanvasCell *cells; /* row by row from the top left; all zero (blank) before a game draws */
} Canvas;

/* Writes the first two characters of `text`. A cell outside the canvas is ignored. */
static inline void canvas_put(Canvas *canvas, int32_t x, int32_t y, const char *text, int ink) {
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    CanvasCell *cell = &canvas->cells[y * canvas->width + x];
    cell->text[0] = text[0];
    cell->text[1] = text[text[0] != 0];
    cell->ink = (uint8_t)ink;
}

#endif
