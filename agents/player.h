/* An agent at play in one seat: the pipeline of rules, enumeration, scoring, lookahead and noise. */
#ifndef KUMITE_PLAYER_H
#define KUMITE_PLAYER_H

#include "agents/choice.h"
#include "games/random.h"

typedef struct {
    Plan plan;
    Random random;
    size_t state_size;

    /* Step 0 is the real decision. Step N works on the copy of the state in lines[N]; lines[0] is the real
       state with what the seat cannot see redrawn. */
    Choice steps[AGENT_MAX_DEPTH];
    void *lines[AGENT_MAX_DEPTH];

    uint64_t decisions;  /* passes through the pipeline, lookahead included */
    uint64_t candidates; /* pairs scored */

    const Rule *rule;   /* the gambit or skill rule behind the last decision, or NULL */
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
