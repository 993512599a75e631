/* Plays one match, on memory that is kept from one match to the next. */
#ifndef KUMITE_MATCH_H
#define KUMITE_MATCH_H

#include "agents/player.h"
#include "harness/run/arena.h"

enum { MATCH_ENDING_SIZE = 64 };
#define MATCH_CUT_SHORT "cut short"

typedef struct {
    const Agent *agent;
    const float *weights; /* one for each feature, or nullptr for the agent's own */
    const char *name;     /* for an external game */
} Seat;

/* It has no pointers, so it can be sent to another process. */
typedef struct {
    Outcome outcome; /* its `ending` is nullptr, and its `ticks` -1 if an external game gave none */
    char ending[MATCH_ENDING_SIZE];
    bool lacks_hash; /* an external game gave none */
    uint64_t hash;   /* of the final state, less its seeds: equal for matches that went the same way */
    uint64_t decisions[GAME_MAX_SEATS], candidates[GAME_MAX_SEATS];
} MatchResult;

/* Start from all zeros. A Match must not be moved. */
typedef struct {
    const Arena *arena;
    Settings settings; /* the arena's, with each agent's own options */
    void *state;
    size_t state_size;
    Player players[GAME_MAX_SEATS];
} Match;

/* Plays a whole match of any game. False if an evaluator or an external game fails, or the user interrupts.
   The functions below are for games that are not external. */
bool match_play(Match *match, const Arena *arena, const Seat *seats, uint64_t seed, MatchResult *result,
                Problem *problem);

/* After this, a caller may step through the match itself, with the game's hooks and the players. */
void match_start(Match *match, const Arena *arena, const Seat *seats, uint64_t seed);

/* The same, with one agent in every seat. */
void match_start_alike(Match *match, const Arena *arena, const Agent *agent, uint64_t seed);

/* Has the seat's player answer the decision that the game has just asked for. Fails as match_finish()
   does. */
bool match_step(Match *match, Decision decision, Problem *problem);

/* Plays to the end. False if an evaluator fails, or the user interrupts. */
bool match_finish(Match *match, MatchResult *result, Problem *problem);

/* The result of a match that is over, or has reached its arena's cut. False if the game's outcome is
   faulty. */
bool match_conclude(const Match *match, bool cut_short, MatchResult *result, Problem *problem);

uint64_t match_hash(const Match *match);

void match_destroy(Match *match);

#endif
