/* The neutral picture that games draw into: a grid of cells, sprites that move over it, and captions.
   Terminals and pages render it; a game knows neither. */
#ifndef KUMITE_CANVAS_H
#define KUMITE_CANVAS_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "games/base/compiler.h"

enum { CANVAS_MAX_SPRITES = 2048, CANVAS_MAX_CAPTIONS = 48, CAPTION_SIZE = 64 };

/* What a thing is, not how it looks: the viewer picks the colours. Seat N is INK_SEAT + N. */
typedef enum { INK_PLAIN, INK_FAINT, INK_OBSTACLE, INK_WATER, INK_ROAD, INK_ACCENT, INK_SEAT } Ink;

/* A cell, counted from the top left. */
typedef struct {
    int32_t x, y;
} Spot;

/* In place of a cell: among the lines beside the picture. */
#define SPOT_ASIDE ((Spot){-1, -1})

typedef struct {
    char text[3]; /* up to two ASCII characters */
    uint8_t ink;
    uint8_t tint; /* an ink that shades the ground; INK_PLAIN leaves it bare */
    bool solid;   /* a tile in its ink, with the text on it */
} CanvasCell;

/* Something that keeps its identity as it moves, so that a viewer can slide it from cell to cell. */
typedef struct {
    Spot spot;
    char text[3]; /* as in a cell; a sprite with none is not there */
    uint8_t ink;
    uint8_t wounds;      /* in percent */
    uint8_t slide_ticks; /* how long it takes to arrive */
    bool selected;
} Sprite;

/* A line of ASCII text that starts at a spot. */
typedef struct {
    Spot spot;
    uint8_t ink;
    char text[CAPTION_SIZE];
} Caption;

/* All but the size and the eyes is zero (blank) before a game draws. */
typedef struct {
    int32_t width, height;
    CanvasCell *cells; /* row by row */

    uint32_t eyes; /* a bit for each seat whose person is looking; 0 for a spectator, who sees everything */

    Sprite sprites[CANVAS_MAX_SPRITES]; /* by the game's own number for each; the higher lies on top */
    Caption captions[CANVAS_MAX_CAPTIONS];
    uint32_t caption_count;
} Canvas;

/* NULL outside the canvas. */
static inline CanvasCell *canvas_cell(const Canvas *canvas, int32_t x, int32_t y) {
    bool inside = x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

/* Writes the first two characters of `text`. Here and below, a cell outside the canvas is ignored. */
static inline void canvas_mark(Canvas *canvas, int32_t x, int32_t y, const char *text, int ink, bool solid) {
    CanvasCell *cell = canvas_cell(canvas, x, y);
    if (cell)
        *cell = (CanvasCell){{text[0], text[text[0] != 0]}, (uint8_t)ink, cell->tint, solid};
}

static inline void canvas_put(Canvas *canvas, int32_t x, int32_t y, const char *text, int ink) {
    canvas_mark(canvas, x, y, text, ink, false);
}

static inline void canvas_tint(Canvas *canvas, int32_t x, int32_t y, int ink) {
    CanvasCell *cell = canvas_cell(canvas, x, y);
    if (cell)
        cell->tint = (uint8_t)ink;
}

/* Adds a caption, cut to CAPTION_SIZE. Those past CANVAS_MAX_CAPTIONS are ignored. */
PRINTF_LIKE(4) static inline void canvas_say(Canvas *canvas, Spot spot, int ink, const char *format, ...) {
    if (canvas->caption_count == CANVAS_MAX_CAPTIONS)
        return;
    Caption *caption = &canvas->captions[canvas->caption_count++];
    *caption = (Caption){.spot = spot, .ink = (uint8_t)ink};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption->text, sizeof caption->text, format, arguments);
    va_end(arguments);
}

/* Whether what only this seat knows may be drawn. */
static inline bool canvas_reveals(const Canvas *canvas, int32_t seat) {
    return canvas->eyes == 0 || canvas->eyes >> seat & 1;
}

#endif
