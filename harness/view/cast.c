#include "harness/view/cast.h"

#include "games/base/memory.h"

void cast_start(const Cast *cast, Match *match, const Arena *arena, uint64_t seed) {
    Seat seats[GAME_MAX_SEATS];
    for (int32_t seat = 0; seat < cast->seats; seat++)
        seats[seat] = (Seat){.agent = cast->entrants[seat]->agent};
    match_start(match, arena, seats, seed);
}

char *cast_verdict(const Cast *cast, const MatchResult *result) {
    if (cast->seats == 1)
        return memory_printf("%s scores %.15g (%s)", cast->entrants[0]->name, result->outcome.score[0],
                             result->ending);
    int32_t winners = 0, winner = 0;
    for (int32_t seat = 0; seat < cast->seats; seat++) {
        winners += result->outcome.rank[seat] == 1;
        winner = result->outcome.rank[seat] == 1 ? seat : winner;
    }
    return winners == 1 ? memory_printf("%s wins in seat %d (%s)", cast->entrants[winner]->name, winner,
                                        result->ending)
                        : memory_printf("a draw (%s)", result->ending);
}
