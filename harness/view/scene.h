/* A canvas that is drawn again and again, with its sprites sliding from where they were. */
#ifndef KUMITE_SCENE_H
#define KUMITE_SCENE_H

#include "games/game.h"

/* A sprite that moves further than this at once, along a row or a column, jumps. */
enum { SCENE_LONGEST_SLIDE = 8 };

typedef struct {
    double x, y;
} Position;

typedef struct {
    bool present;
    Position from;
    Spot to;
    double since; /* in ticks */
} Slide;

typedef struct {
    Canvas canvas;
    Slide slides[CANVAS_MAX_SPRITES];
} Scene;

Scene *scene_create(const Shape *shape);
void scene_destroy(Scene *scene); /* takes nullptr */

/* Blanks the canvas, for a game to draw on. */
Canvas *scene_clear(Scene *scene);

/* Takes note of where the sprites have been drawn at this tick. Unless they `slide`, they are there at
   once. */
void scene_follow(Scene *scene, int64_t tick, bool slide);

/* Where a sprite appears at a time, in ticks. */
Position scene_position(const Scene *scene, size_t sprite, double time);

/* How an ink looks, on a dark ground. The first seats' colours are safe for colour-blind readers. */
typedef struct {
    const char *rgb;
    short bright, shade; /* among a terminal's 256 colours */
    short basic;         /* among its 8 */
} Colour;

enum { SCENE_INKS = INK_SEAT + GAME_MAX_SEATS };

const Colour *scene_colour(int ink);

#endif
