#include "harness/run/match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "games/base/memory.h"
#include "harness/external/external.h"
#include "harness/run/interrupt.h"

/* Far from the small numbers that games give their own streams. */
static constexpr uint64_t AGENT_STREAMS = UINT64_C(1) << 40;

bool match_play(Match *match, const Arena *arena, const Seat *seats, uint64_t seed, MatchResult *result,
                Problem *problem) {
    if (arena->external)
        return external_play(arena->external, seats, seed, result, problem);
    match_start(match, arena, seats, seed);
    return match_finish(match, result, problem);
}

void match_start(Match *match, const Arena *arena, const Seat *seats, uint64_t seed) {
    const Shape *shape = &arena->shape;
    match->arena = arena;
    match->settings = arena->settings;
    for (int32_t seat = 0; seat < shape->seats; seat++)
        for (uint32_t option = 0; option < arena->game->option_count; option++)
            if (seats[seat].agent->sets_option[option])
                match->settings.value[seat][option] = seats[seat].agent->option[option];
    for (int32_t seat = 0; seat < shape->seats; seat++)
        player_start(&match->players[seat], seats[seat].agent, seats[seat].weights, &match->settings, shape,
                     random_derive(seed, AGENT_STREAMS + (uint64_t)seat));

    if (match->state_size < shape->state_size) {
        free(match->state);
        match->state = memory_aligned(shape->state_size);
        match->state_size = shape->state_size;
    }
    memset(match->state, 0, shape->state_size);
    arena->game->start(match->state, &match->settings, seed);
}

void match_start_alike(Match *match, const Arena *arena, const Agent *agent, uint64_t seed) {
    Seat seats[GAME_MAX_SEATS];
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        seats[seat] = (Seat){.agent = agent};
    match_start(match, arena, seats, seed);
}

uint64_t match_hash(const Match *match) {
    const Shape *shape = &match->arena->shape;
    return XXH3_64bits((const char *)match->state + shape->unhashed_size,
                       shape->state_size - shape->unhashed_size);
}

bool match_step(Match *match, Decision decision, Problem *problem) {
    Move move;
    if (!interrupt_check(problem) ||
        !player_decide(&match->players[decision.seat], match->state, decision, &move, problem))
        return false;
    match->arena->game->play(match->state, decision, move);
    return true;
}

bool match_finish(Match *match, MatchResult *result, Problem *problem) {
    const Game *game = match->arena->game;
    uint64_t cut = match->arena->cut ? match->arena->cut : UINT64_MAX;
    bool goes_on = false;
    for (Decision decision;
         (goes_on = game->advance(match->state, &decision)) && match->players[0].decisions < cut;)
        if (!match_step(match, decision, problem))
            return false;
    return match_conclude(match, goes_on, result, problem);
}

bool match_conclude(const Match *match, bool cut_short, MatchResult *result, Problem *problem) {
    const Game *game = match->arena->game;
    *result = (MatchResult){.hash = match_hash(match)};
    game->outcome(match->state, &result->outcome);
    const char *ending = cut_short ? MATCH_CUT_SHORT : result->outcome.ending;
    if (!ending)
        return problem_failed(problem, "the game '%s' gave an outcome with no ending", game->name);
    strncat(result->ending, ending, sizeof result->ending - 1);
    result->outcome.ending = nullptr;
    for (int32_t seat = 0; seat < match->arena->shape.seats; seat++) {
        if (!isfinite(result->outcome.score[seat]))
            return problem_failed(problem, "the game '%s' gave a score that is not a finite number",
                                  game->name);
        result->decisions[seat] = match->players[seat].decisions;
        result->candidates[seat] = match->players[seat].candidates;
    }
    return true;
}

void match_destroy(Match *match) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        player_destroy(&match->players[seat]);
    free(match->state);
}
