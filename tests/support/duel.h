/* A made-up game with options and features but no rules, for testing agent files. */
#ifndef KUMITE_DUEL_H
#define KUMITE_DUEL_H

#include "agents/agent_file.h"

enum { DUEL_HP, DUEL_THREAT, DUEL_DAMAGE, DUEL_SKILL, DUEL_FLANK };
enum { DUEL_SIGHT, DUEL_SIZE, DUEL_FOG, DUEL_GOLD };

/* Any path that ends in "/flank.so" is an evaluator with the feature `flank`. */
Agent *duel_compile(const AgentFile *file, Problem *problem);

/* Reads a file of the game, or fails the test. */
AgentFile *duel_read(const char *path);

/* Fails unless the two files flatten to the same text. */
void assert_same_agent(const AgentFile *a, const AgentFile *b);

#endif
