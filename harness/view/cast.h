/* Who sits in each seat of a match. */
#ifndef KUMITE_CAST_H
#define KUMITE_CAST_H

#include "harness/run/entrant.h"
#include "harness/run/match.h"

typedef struct {
    int32_t seats;
    const Entrant *entrants[GAME_MAX_SEATS]; /* a person's is an agent with no rules or weights */
    uint32_t people;                         /* a bit for each seat that a person takes */
} Cast;

void cast_start(const Cast *cast, Match *match, const Arena *arena, uint64_t seed);

/* "hard wins in seat 1 (topped out)", for the caller to free. */
char *cast_verdict(const Cast *cast, const MatchResult *result);

#endif
