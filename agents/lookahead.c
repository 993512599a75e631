#include "agents/lookahead.h"

#include <stdlib.h>
#include <string.h>

#include "agents/pass.h"
#include "games/base/bounds.h"
#include "games/base/memory.h"

/* What a line that wins is worth: more than any score. */
static constexpr float DECISIVE = 1e30F;

/* A line, up to a move that is yet to be played. */
typedef struct {
    const void *state; /* that the move is played in */
    Decision decision;
    Move move;
    uint32_t opening; /* which of the real decision's moves it began with */
    float gains;      /* of all its moves */
    float value;      /* if it ended here */
} Branch;

/* Best first. */
typedef struct {
    uint32_t count;
    Branch branches[AGENT_MAX_BEAM];
} Beam;

typedef struct {
    Branch branch;
    float value; /* of its best finished line in this sample, or SCORE_NONE */

    /* Over the samples, in the order in which they count. */
    int32_t wins_less_losses;
    double total;
    uint32_t finishes; /* samples in which it finished a line */
} Opening;

struct Lookahead {
    Choice choice; /* of every imagined decision in turn */
    Opening openings[AGENT_MAX_WIDTH];
    uint32_t opening_count;
    Beam beams[2]; /* the branches that are played at step N are in beams[N % 2] */

    char *states;
    size_t state_size, room; /* in bytes: of one state, and of all that `states` can hold */
};

/* How many states of one step must be kept, for the next to branch from. */
static size_t states_a_step(const Agent *agent) {
    return agent->depth > 2 ? most(agent->width, agent->beam) : 0;
}

/* The states, in order: the sample's start, one for any line's last step, and those of even and odd steps. */
enum { STATE_REDRAWN, STATE_LAST, STATES_KEPT };

static void *state_at(const Lookahead *lookahead, size_t index) {
    return lookahead->states + index * memory_round(lookahead->state_size);
}

void lookahead_prepare(Player *player, const Settings *settings, const Shape *shape) {
    if (!player->lookahead)
        player->lookahead = memory_zeroed(1, sizeof(Lookahead));
    Lookahead *lookahead = player->lookahead;
    choice_prepare(&lookahead->choice, &player->plan, settings, shape);
    lookahead->state_size = shape->state_size;
    size_t needed = (STATES_KEPT + 2 * states_a_step(player->plan.agent)) * memory_round(shape->state_size);
    if (needed > lookahead->room) {
        free(lookahead->states);
        lookahead->states = memory_aligned(needed);
        lookahead->room = needed;
    }
}

void lookahead_destroy(Lookahead *lookahead) {
    if (lookahead) {
        choice_destroy(&lookahead->choice);
        free(lookahead->states);
    }
    free(lookahead);
}

static Line line_of_outcome(const Game *game, const void *state, int32_t seat) {
    Outcome outcome = {};
    game->outcome(state, &outcome);
    int32_t winners = 0, losers = 0;
    for (int32_t other = 0; other < GAME_MAX_SEATS; other++) {
        winners += outcome.rank[other] == 1;
        losers += outcome.rank[other] > 1;
    }
    return outcome.rank[seat] > 1 ? LINE_LOST : winners == 1 && losers > 0 ? LINE_WON : LINE_ENDS;
}

/* Plays a move and goes on to the same seat's next decision. In a game with no `foresee`, the player answers
   for everybody else on the way, as it would for itself. */
static bool play_on(Player *player, void *state, Decision *decision, Move move, Line *line,
                    Problem *problem) {
    const Game *game = player->plan.agent->game;
    if (game->foresee) {
        *line = game->foresee(state, decision, move);
        return true;
    }
    Choice *choice = &player->lookahead->choice;
    int32_t seat = decision->seat;
    *line = LINE_GOES_ON;
    for (Pick answer = {.move = move};;) {
        game->play(state, *decision, answer.move);
        if (!game->advance(state, decision)) {
            *line = line_of_outcome(game, state, seat);
            return true;
        }
        if (decision->seat == seat && !decision->follow_up)
            return true;
        if (!pass_pick(player, choice, pass_narrow(player, choice, state, *decision), &answer, problem))
            return false;
    }
}

/* Takes the best pair out of a scored choice, as the next move of a line. */
static Branch branch_off(Player *player, Choice *choice, const void *state, uint32_t opening, float gains) {
    uint32_t pair = score_best(choice, &player->random);
    float score = choice->sums[SCOPE_PAIR][pair];
    choice->sums[SCOPE_PAIR][pair] = SCORE_NONE;
    return (Branch){.state = state,
                    .decision = choice->decision,
                    .move = choice_move(choice, pair),
                    .opening = opening,
                    .gains = gains + score_gains(choice, pair),
                    .value = gains + score};
}

/* False if the beam is full of branches that are at least as good. */
static bool beam_admit(Beam *beam, uint32_t size, Branch branch) {
    if (beam->count == size && branch.value <= beam->branches[size - 1].value)
        return false;
    beam->count = least(beam->count + 1, size);
    uint32_t place = beam->count - 1;
    for (; place > 0 && beam->branches[place - 1].value < branch.value; place--)
        beam->branches[place] = beam->branches[place - 1];
    beam->branches[place] = branch;
    return true;
}

static void finish_line(Lookahead *lookahead, const Branch *branch, float value) {
    Opening *opening = &lookahead->openings[branch->opening];
    opening->value = most(opening->value, value);
}

/* Plays the nth branch of a step, counting steps from 1. Its line then finishes, or branches again. */
static bool follow(Player *player, const Branch *branch, uint32_t step, uint32_t nth, Problem *problem) {
    const Agent *agent = player->plan.agent;
    Lookahead *lookahead = player->lookahead;
    bool is_last = step + 1 == agent->depth;
    void *state =
        state_at(lookahead, is_last ? STATE_LAST : STATES_KEPT + step % 2 * states_a_step(agent) + nth);
    Decision decision = branch->decision;
    Line line = LINE_ENDS;
    memcpy(state, branch->state, lookahead->state_size);
    if (!play_on(player, state, &decision, branch->move, &line, problem))
        return false;
    if (line != LINE_GOES_ON) {
        finish_line(lookahead, branch,
                    line == LINE_WON    ? DECISIVE
                    : line == LINE_LOST ? -DECISIVE
                                        : branch->value);
        return true;
    }

    Choice *choice = &lookahead->choice;
    const Rule *rule = pass_narrow(player, choice, state, decision);
    if (is_last) {
        Pick pick = {};
        bool picked = pass_pick(player, choice, rule, &pick, problem);
        finish_line(lookahead, branch, branch->gains + pick.score);
        return picked;
    }
    uint32_t left = pass_count(player, choice);
    if (!score_choice(choice, problem))
        return false;
    Beam *next = &lookahead->beams[(step + 1) % 2];
    for (uint32_t i = 0; i < least(agent->width, left); i++)
        if (!beam_admit(next, agent->beam, branch_off(player, choice, state, branch->opening, branch->gains)))
            break;
    return true;
}

static bool is_a_score(float value) {
    return value > -DECISIVE && value < DECISIVE;
}

/* An opening has no score if its lines all fell out of the beam, or if it won or lost. The worst score of the
   sample stands in for one. */
static void add_up_sample(Lookahead *lookahead) {
    const Opening *end = lookahead->openings + lookahead->opening_count;
    float worst = DECISIVE;
    for (const Opening *opening = lookahead->openings; opening != end; opening++)
        worst = is_a_score(opening->value) ? least(worst, opening->value) : worst;
    for (Opening *opening = lookahead->openings; opening != end; opening++) {
        opening->wins_less_losses += (opening->value == DECISIVE) - (opening->value == -DECISIVE);
        opening->total += is_a_score(opening->value) ? opening->value : is_a_score(worst) ? worst : 0;
        opening->finishes += opening->value != SCORE_NONE;
        opening->value = SCORE_NONE;
    }
}

static bool is_better(const Opening *opening, const Opening *other) {
    if (opening->wins_less_losses != other->wins_less_losses)
        return opening->wins_less_losses > other->wins_less_losses;
    return opening->total != other->total ? opening->total > other->total
                                          : opening->finishes > other->finishes;
}

static bool search_sample(Player *player, bool is_first, Problem *problem) {
    const Agent *agent = player->plan.agent;
    Lookahead *lookahead = player->lookahead;
    void *redrawn = memcpy(state_at(lookahead, STATE_REDRAWN), player->choice.state, lookahead->state_size);
    agent->game->forget(redrawn, player->choice.decision.seat, random_next(&player->random));
    lookahead->beams[0].count = 0;
    for (uint32_t i = 0; i < lookahead->opening_count; i++) {
        Opening *opening = &lookahead->openings[i];
        if (is_first)
            *opening = (Opening){branch_off(player, &player->choice, redrawn, i, 0), .value = SCORE_NONE};
        if (!follow(player, &opening->branch, 1, i, problem))
            return false;
    }
    for (uint32_t step = 2; step < agent->depth; step++) {
        const Beam *beam = &lookahead->beams[step % 2];
        lookahead->beams[(step + 1) % 2].count = 0;
        for (uint32_t i = 0; i < beam->count; i++)
            if (!follow(player, &beam->branches[i], step, i, problem))
                return false;
    }
    add_up_sample(lookahead);
    return true;
}

bool lookahead_choose(Player *player, Move *move, Problem *problem) {
    const Agent *agent = player->plan.agent;
    Lookahead *lookahead = player->lookahead;
    uint32_t left = pass_count(player, &player->choice);
    if (!score_choice(&player->choice, problem))
        return false;
    lookahead->opening_count = least(agent->width, left);
    for (uint32_t sample = 0; sample < agent->samples; sample++)
        if (!search_sample(player, sample == 0, problem))
            return false;

    /* Of equals, the one that scored higher by itself comes first, and stays. */
    const Opening *best = lookahead->openings;
    for (const Opening *opening = best; opening != lookahead->openings + lookahead->opening_count; opening++)
        if (is_better(opening, best))
            best = opening;
    *move = best->branch.move;
    return true;
}
