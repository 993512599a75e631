/* The parts of one pass through the pipeline, which a real decision and an imagined one share. They add to
   the player's counts, and draw from its stream. */
#ifndef KUMITE_PASS_H
#define KUMITE_PASS_H

#include "agents/narrow.h"
#include "agents/player.h"
#include "agents/score.h"

typedef struct {
    Move move;
    float score;
} Pick;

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

/* Scores what the rules left, and says how many pairs that is. With `best_only`, all but the best may be
 * lost. */
static inline bool pass_score(Player *player, Choice *choice, bool best_only, uint32_t *left,
                              Problem *problem) {
    enum { MANY_PAIRS = 64 }; /* from here on, finding the best deeds first beats enumerating every pair */
    *left = choice->paired && !choice->pairs_outdated ? choice->pairs.count : choice_count_left(choice);
    player->candidates += *left;
    return score_choice(choice, best_only && *left >= MANY_PAIRS, problem);
}

/* Ends a narrowed pass that does not look ahead. */
static inline bool pass_pick(Player *player, Choice *choice, const Rule *rule, Pick *pick, Problem *problem) {
    if (pass_is_by_default(choice, rule)) {
        *pick = (Pick){.move = choice_nth_left(choice, 0)};
        return choice_check(choice, problem);
    }
    uint32_t left = 0;
    if (!pass_score(player, choice, true, &left, problem))
        return false;
    uint32_t best = score_best(choice, &player->random);
    *pick = (Pick){choice_move(choice, best), choice->sums[SCOPE_PAIR][best]};
    return true;
}

#endif
