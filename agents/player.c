#include "agents/player.h"

#include <stdlib.h>
#include <string.h>

#include "agents/narrow.h"
#include "agents/score.h"
#include "games/base/memory.h"

/* What a line that wins is worth: more than any score. */
static const float DECISIVE = 1e30F;

/* From here on, it is faster to find the best deeds first than to enumerate every pair. */
enum { MANY_PAIRS = 64 };

typedef struct {
    Move move;
    float value;
} Pick;

void player_start(Player *player, const Agent *agent, const float *weights, const Settings *settings,
                  const Shape *shape, uint64_t seed) {
    plan_init(&player->plan, agent, weights, false);
    player->random = (Random){seed};
    player->decisions = player->candidates = 0;
    for (uint32_t step = 0; step < AGENT_MAX_DEPTH; step++) {
        if (player->state_size != shape->state_size) {
            free(player->lines[step]);
            player->lines[step] = NULL;
        }
        if (step < agent->depth)
            choice_prepare(&player->steps[step], &player->plan, settings, shape);
        if (step < agent->depth && agent->depth > 1 && !player->lines[step])
            player->lines[step] = memory_aligned(shape->state_size);
    }
    player->state_size = shape->state_size;
}

void player_destroy(Player *player) {
    for (uint32_t step = 0; step < AGENT_MAX_DEPTH; step++) {
        choice_destroy(&player->steps[step]);
        free(player->lines[step]);
    }
}

static bool decide(Player *player, uint32_t step, uint32_t depth, const void *state, Decision decision,
                   Pick *pick, Problem *problem);

/* Lookahead for a game with no `foresee`: the match goes on until the seat is asked again, and the player
   answers for everybody else as it would for itself. */
static bool play_on(Player *player, uint32_t step, Decision *decision, Move move, Line *line,
                    Problem *problem) {
    const Game *game = player->plan.agent->game;
    void *state = player->lines[step];
    int32_t seat = decision->seat;
    game->play(state, *decision, move);
    while (game->advance(state, decision)) {
        Pick answer = {0};
        *line = LINE_GOES_ON;
        if (decision->seat == seat && !decision->follow_up)
            return true;
        if (!decide(player, step, step + 1, state, *decision, &answer, problem))
            return false;
        game->play(state, *decision, answer.move);
    }
    Outcome outcome = {0};
    game->outcome(state, &outcome);
    int32_t winners = 0, losers = 0;
    for (int32_t other = 0; other < GAME_MAX_SEATS; other++) {
        winners += outcome.rank[other] == 1;
        losers += outcome.rank[other] > 1;
    }
    *line = outcome.rank[seat] > 1 ? LINE_LOST : winners == 1 && losers > 0 ? LINE_WON : LINE_ENDS;
    return true;
}

/* What a pair of this step is worth once its line has been played out. */
static bool follow_line(Player *player, uint32_t step, uint32_t pair, float *value, Problem *problem) {
    const Agent *agent = player->plan.agent;
    const Choice *choice = &player->steps[step];
    void *state = memcpy(player->lines[step + 1], player->lines[step], player->state_size);
    Decision decision = choice->decision;
    Line line = LINE_ENDS;
    if (agent->game->foresee)
        line = agent->game->foresee(state, &decision, choice_move(choice, pair));
    else if (!play_on(player, step + 1, &decision, choice_move(choice, pair), &line, problem))
        return false;

    *value = line == LINE_WON ? DECISIVE : line == LINE_LOST ? -DECISIVE : choice->sums[SCOPE_PAIR][pair];
    if (line != LINE_GOES_ON)
        return true;
    Pick next = {0};
    if (!decide(player, step + 1, agent->depth, state, decision, &next, problem))
        return false;
    *value = score_gains(choice, pair) + next.value;
    return true;
}

/* Follows the best few pairs, in the order of their scores. Of equal lines, the first is kept. */
static bool look_ahead(Player *player, uint32_t step, uint32_t left, Pick *pick, Problem *problem) {
    const Agent *agent = player->plan.agent;
    Choice *choice = &player->steps[step];
    if (step == 0) {
        memcpy(player->lines[0], choice->state, player->state_size);
        agent->game->forget(player->lines[0], choice->decision.seat, random_next(&player->random));
    }
    for (uint32_t followed = 0; followed < agent->width && followed < left; followed++) {
        uint32_t pair = score_best(choice, &player->random);
        float value = 0;
        if (!follow_line(player, step, pair, &value, problem))
            return false;
        if (followed == 0 || value > pick->value)
            *pick = (Pick){.move = choice_move(choice, pair), .value = value};
        choice->sums[SCOPE_PAIR][pair] = SCORE_NONE;
    }
    return true;
}

/* One pass through the pipeline, looking ahead until step `depth`. */
static bool decide(Player *player, uint32_t step, uint32_t depth, const void *state, Decision decision,
                   Pick *pick, Problem *problem) {
    Choice *choice = &player->steps[step];
    player->decisions++;
    choice_begin(choice, state, decision, step == 0);
    const Rule *rule = narrow_choice(choice);
    bool by_default = decision.follow_up && !rule, at_random = false;
    if (step == 0) {
        double noise = player->plan.agent->noise;
        at_random = !by_default && noise > 0 && random_unit(&player->random) < noise;
        player->rule = rule;
        player->was_at_random = at_random;
    }
    if (by_default || at_random) {
        uint32_t nth = at_random ? random_below(&player->random, choice_count_left(choice)) : 0;
        *pick = (Pick){.move = choice_nth_left(choice, nth)};
        return choice_check(choice, problem);
    }

    uint32_t left =
        choice->paired && !choice->pairs_outdated ? choice->pairs.count : choice_count_left(choice);
    bool looks_ahead = step + 1 < depth && !decision.follow_up;
    if (!score_choice(choice, !looks_ahead && left >= MANY_PAIRS, problem))
        return false;
    player->candidates += left;
    if (looks_ahead)
        return look_ahead(player, step, left, pick, problem);
    uint32_t best = score_best(choice, &player->random);
    *pick = (Pick){.move = choice_move(choice, best), .value = choice->sums[SCOPE_PAIR][best]};
    return true;
}

bool player_decide(Player *player, const void *state, Decision decision, Move *move, Problem *problem) {
    Pick pick = {0};
    bool decided = decide(player, 0, player->plan.agent->depth, state, decision, &pick, problem);
    *move = pick.move;
    return decided;
}
