#include "agents/player.h"

#include "agents/lookahead.h"
#include "agents/pass.h"

void player_start(Player *player, const Agent *agent, const float *weights, const Settings *settings,
                  const Shape *shape, uint64_t seed) {
    plan_init(&player->plan, agent, weights, false);
    player->random = (Random){seed};
    player->decisions = player->candidates = 0;
    choice_prepare(&player->choice, &player->plan, settings, shape);
    if (agent->depth > 1)
        lookahead_prepare(player, settings, shape);
}

void player_destroy(Player *player) {
    choice_destroy(&player->choice);
    lookahead_destroy(player->lookahead);
}

bool player_decide(Player *player, const void *state, Decision decision, Move *move, Problem *problem) {
    const Agent *agent = player->plan.agent;
    Choice *choice = &player->choice;
    player->rule = pass_narrow(player, choice, state, decision);
    player->was_at_random = agent->noise > 0 && !pass_is_by_default(choice, player->rule) &&
                            random_unit(&player->random) < agent->noise;
    if (player->was_at_random) {
        *move = choice_nth_left(choice, random_below(&player->random, choice_count_left(choice)));
        return choice_check(choice, problem);
    }
    if (agent->depth > 1 && !decision.follow_up)
        return lookahead_choose(player, move, problem);
    Pick pick = {};
    bool picked = pass_pick(player, choice, player->rule, &pick, problem);
    *move = pick.move;
    return picked;
}
