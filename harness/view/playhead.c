#include "harness/view/playhead.h"

static TickResult step(Playhead *playhead) {
    const Game *game = playhead->game;
    if (game->stage)
        return game->stage->step(playhead->state, &playhead->decision);
    if (playhead->played)
        return TICK_ENDS;
    return game->advance(playhead->state, &playhead->decision) ? TICK_ASKS : TICK_ENDS_GAME;
}

bool playhead_asks(Playhead *playhead) {
    if (playhead->asking || playhead->over)
        return playhead->asking;
    TickResult result = step(playhead);
    playhead->asking = result == TICK_ASKS;
    playhead->over = result == TICK_ENDS_GAME;
    playhead->tick += !playhead->asking;
    playhead->played = false;
    return playhead->asking;
}

void playhead_play(Playhead *playhead, Move move) {
    playhead->game->play(playhead->state, playhead->decision, move);
    playhead->asking = false;
    playhead->played = true;
}

const Stage *playhead_stage(const Game *game) {
    static const Stage PLAIN = {.ticks_per_second = 4, .legend = ""};
    return game->stage ? game->stage : &PLAIN;
}
