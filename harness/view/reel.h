/* A stored match that has been played again, and found to be the same. Every move is then known, so any tick
   or decision can be reached quickly, with no agent. */
#ifndef KUMITE_REEL_H
#define KUMITE_REEL_H

#include "harness/explain/explanation.h"
#include "harness/view/playhead.h"
#include "harness/view/recording.h"

/* One decision. */
typedef struct {
    Decision decision;
    Move move;
    Random random; /* of its player, just before */
    int64_t tick;
    int32_t decider; /* as in Decider.id */
    Spot spot;       /* of the chosen site */
} Moment;

/* A place in the match. */
typedef struct {
    Playhead playhead;
    size_t moment, look; /* how many of each lie behind it */
} Bookmark;

typedef struct {
    Recording recording;
    const Stage *stage;
    Match match;
    MatchResult result;
    int64_t ticks;

    Moment *moments;
    size_t moment_count;
    Bookmark *keyframes; /* at even intervals, each with a state of its own */
    size_t keyframe_count;

    Bookmark shown; /* always between two ticks */
    Bookmark probe; /* for explanations, on the match's state */
} Reel;

/* Loads RUN:N and plays it. nullptr if that fails, or does not end with the stored hash. */
Reel *reel_open(const char *database_path, const char *reference, Problem *problem);
void reel_destroy(Reel *reel); /* takes nullptr */

/* Moves `shown` to where so many ticks are complete, or as near as the match goes. */
void reel_seek(Reel *reel, int64_t tick);

/* Draws `shown` on a blank canvas. */
void reel_draw(const Reel *reel, Canvas *canvas);

/* How many decisions the picture of `shown` has seen, those that it previews included. */
size_t reel_moments_seen(const Reel *reel);

/* An explanation, with `match`, `decision`, `tick`, `seat`, `player`, `decider` and `played`. `agent` is
   asked in place of the seat's own, if it is not nullptr. A person's move has no `candidates`, and nor has
   any other if the inquiry asks for none. */
json_t *reel_explain(Reel *reel, size_t index, const Entrant *agent, Inquiry inquiry, Problem *problem);

/* Whom a viewer selects at first: an agent's, and one that has a place, if there is any such. */
int32_t reel_first_decider(const Reel *reel);

/* "Match 3:0 of GAME", for the caller to free. */
char *reel_title(const Reel *reel);

#endif
