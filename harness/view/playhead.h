/* Walks through a match tick by tick:

       while (playhead_asks(&playhead))
           playhead_play(&playhead, move);

   In a game with no Stage, a tick is one decision. */
#ifndef KUMITE_PLAYHEAD_H
#define KUMITE_PLAYHEAD_H

#include "games/game.h"

/* Start from a game and a started state, with the rest zero. */
typedef struct {
    const Game *game;
    void *state;
    int64_t tick; /* how many have been completed */
    bool over;

    bool asking; /* `decision` waits for its move */
    bool played; /* in this tick */
    Decision decision;
} Playhead;

/* Runs to the next decision, unless one is waiting. False if the tick or the game ends first. */
bool playhead_asks(Playhead *playhead);

void playhead_play(Playhead *playhead, Move move);

/* The game's Stage; for a game that has none, a plain one with no hooks. */
const Stage *playhead_stage(const Game *game);

#endif
