#include "harness/check/walk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

void *walk_copy(Walk *walk) {
    return memcpy(walk->twin.state, walk->match.state, walk->shape->state_size);
}

bool walk_is_copy(const Walk *walk) {
    return memcmp(walk->twin.state, walk->match.state, walk->shape->state_size) == 0;
}

void walk_play_at_random(Walk *walk, void *state, Decision decision) {
    Choice *choice = &walk->surveys[1].choice;
    choice_begin(choice, state, decision, false);
    walk->game->play(state, decision,
                     choice_nth_left(choice, random_below(&walk->random, choice_count_left(choice))));
}

/* The pipeline relies on these, so they are made sure of at every decision, before it runs. */
static bool is_playable(Walk *walk, Problem *problem) {
    if (walk->decision.seat < 0 || walk->decision.seat >= walk->shape->seats)
        return problem_failed(problem, "the decision is for seat %d, of %d", walk->decision.seat,
                              walk->shape->seats);
    Choice *choice = &walk->surveys[0].choice;
    /* Bits that `list` forgets to clear then show, whatever the last decision left there. */
    memset(choice->candidates.legal, 0xFF, candidates_words(&choice->candidates) * sizeof(uint64_t));
    choice_begin(choice, walk->match.state, walk->decision, false);
    const Candidates *candidates = &choice->candidates;
    if (candidates->site_count > walk->shape->max_sites || candidates->deed_count > walk->shape->max_deeds)
        return problem_failed(problem, "list gave %u sites and %u deeds, but the shape allows %u and %u",
                              candidates->site_count, candidates->deed_count, walk->shape->max_sites,
                              walk->shape->max_deeds);
    for (uint32_t deed = 0; candidates->site_count % 64 && deed < candidates->deed_count; deed++)
        if (candidates_row(candidates, deed)[candidates->site_count / 64] >> candidates->site_count % 64)
            return problem_failed(problem, "list set a legal bit past the last site, or did not clear one");
    return choice_count_left(choice) > 0 || problem_failed(problem, "there is no legal move");
}

static bool walk_game(Walk *walk, uint64_t seed, Inspect *inspect, uint32_t *played, Problem *problem) {
    const Subject *subject = walk->subject;
    match_start_alike(&walk->match, subject->arena, subject->agent, seed);
    match_start_alike(&walk->twin, subject->arena, subject->agent, seed);
    for (size_t i = 0; i < COUNT_OF(walk->surveys); i++)
        survey_init(&walk->surveys[i], subject->agent, &walk->match.settings, walk->shape);
    bool passed = true;
    uint32_t number = 0;
    for (; passed && *played < subject->decisions && walk->game->advance(walk->match.state, &walk->decision);
         number++) {
        bool is_due = (*played)++ == 0 || random_below(&walk->random, subject->stride) == 0;
        passed = is_playable(walk, problem) && (!is_due || inspect(walk, problem)) &&
                 match_step(&walk->match, walk->decision, problem);
    }
    for (size_t i = 0; i < COUNT_OF(walk->surveys); i++)
        survey_destroy(&walk->surveys[i]);
    if (number == 0)
        return problem_failed(problem, "seed %" PRIu64 ": the game ends before anybody has a choice", seed);
    return passed || problem_at(problem, "seed %" PRIu64 ", decision %u", seed, number - 1);
}

bool walk_games(const Subject *subject, Inspect *inspect, Problem *problem) {
    Walk *walk = memory_zeroed(1, sizeof *walk);
    walk->subject = subject;
    walk->game = subject->arena->game;
    walk->shape = &subject->arena->shape;
    walk->random = (Random){subject->seed};
    bool passed = true;
    for (uint32_t game = 0, played = 0; passed && played < subject->decisions; game++)
        passed = walk_game(walk, subject->seed + game, inspect, &played, problem);
    match_destroy(&walk->match);
    match_destroy(&walk->twin);
    free(walk);
    return passed;
}
