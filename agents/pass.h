/* The parts of one pass through the pipeline, which a real decision and an imagined one share. They add to
   the player's counts, and draw from its stream. */
#ifndef KUMITE_PASS_H
#define KUMITE_PASS_H

#include "agents/narrow.h"
#include "agents/player.h"
#include "agents/score.h"

/* Lists the candidates and applies the rules. Returns what narrow_choice() does. */
static inline const Rule *pass_narrow(Player *player, Choice *choice, const void *state, Decision decision) {
    player->decisions++;
    choice_begin(choice, state, decision, choice == &player->choice);
    return narrow_choice(choice);
}

/* A follow-up that no rule answers takes the first legal pair, unscored. */
static inline bool pass_is_by_default(const Choice *choice, const Rule *rule) {
    return choice->decision.follow_up && !rule;
}

/* Says how many pairs the rules left to be scored. */
static inline uint32_t pass_count(Player *player, const Choice *choice) {
    uint32_t left =
        choice->paired && !choice->pairs_outdated ? choice->pairs.count : choice_count_left(choice);
    player->candidates += left;
    return left;
}

/* Ends a narrowed pass that does not look ahead. */
static inline bool pass_pick(Player *player, Choice *choice, const Rule *rule, Pick *pick, Problem *problem) {
    if (pass_is_by_default(choice, rule)) {
        *pick = (Pick){.move = choice_nth_left(choice, 0)};
        return choice_check(choice, problem);
    }
    pass_count(player, choice);
    return score_pick(choice, &player->random, pick, problem);
}

#endif
