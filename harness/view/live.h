/* Plays a Bout in the terminal, in real time. The screen must be open. */
#ifndef KUMITE_LIVE_H
#define KUMITE_LIVE_H

#include "harness/view/board.h"
#include "harness/view/bout.h"
#include "harness/view/pace.h"

typedef struct {
    Bout *bout;
    Board board;
    Pace pace;
    bool quitting; /* q has been pressed once */
} Live;

/* Shows how to play. False if the user would rather not. */
bool live_teach(const Game *game);

void live_init(Live *live, Bout *bout);
void live_destroy(Live *live);

/* Returns when the match is over, or the user abandons it. */
bool live_play(Live *live, Problem *problem);

/* Shows the end of the match under a headline, and asks whether to play another. */
bool live_ask_again(Live *live, const char *headline);

#endif
