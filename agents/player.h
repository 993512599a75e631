/* An agent at play in one seat: the pipeline of rules, enumeration, scoring, lookahead and noise. */
#ifndef KUMITE_PLAYER_H
#define KUMITE_PLAYER_H

#include "agents/choice.h"
#include "games/random.h"

typedef struct Lookahead Lookahead;

typedef struct {
    Plan plan;
    Random random;
    Choice choice;        /* the real decision's */
    Lookahead *lookahead; /* nullptr until an agent that looks ahead has had this seat */

    uint64_t decisions;  /* passes through the pipeline, lookahead included */
    uint64_t candidates; /* pairs scored */

    const Rule *rule;   /* the gambit or skill rule behind the last decision, or nullptr */
    bool was_at_random; /* noise made the last decision */
} Player;

/* Readies a zeroed or used Player for a match; nothing is allocated after it. `weights` is as in plan_init().
   A Player must not be moved. */
void player_start(Player *player, const Agent *agent, const float *weights, const Settings *settings,
                  const Shape *shape, uint64_t seed);
void player_destroy(Player *player);

/* False only if an evaluator gives a value that is not finite. */
bool player_decide(Player *player, const void *state, Decision decision, Move *move, Problem *problem);

#endif
