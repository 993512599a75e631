/* What the libFuzzer targets share. `make fuzz` builds and runs them. */
#ifndef KUMITE_FUZZ_H
#define KUMITE_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/run/catalog.h"
#include "harness/run/entrant.h"
#include "harness/run/match.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The input as the UTF-8 text that a file would have to be, for the caller to free. */
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = memory_printf("%.*s", (int)size, size ? (const char *)data : "");
    text_mend(text);
    return text;
}

/* Plays a few decisions, from a position if there is one. False if that is refused. */
static inline bool fuzz_play(const Agent *agent, const char *position) {
    static Match match;
    Problem problem;
    Arena arena;
    REQUIRE(arena_open(&arena, agent->game->name, 0, &problem) && arena_settle(&arena, &problem));
    match_start_alike(&match, &arena, agent, 1);
    if (position && !agent->game->read_position(match.state, "position", position, &problem)) {
        REQUIRE(problem.kind == PROBLEM_INPUT && strncmp(problem.message, "position:", 9) == 0);
        return false;
    }
    Decision decision;
    for (int step = 0; step < 4 && agent->depth <= 2 && agent->game->advance(match.state, &decision); step++)
        if (!match_step(&match, decision, &problem))
            REQUIRE(strstr(problem.message, "too large"));
    return true;
}

/* An agent is refused as bad input, or it plays, and means the same once it has been flattened or rewritten.
   A slash would let the input name any file on the machine, so there is none. */
static inline void fuzz_agent(const char *text) {
    Problem problem = {.kind = PROBLEM_INPUT};
    const Game *game = catalog_game("puzzle", &problem);
    AgentFile *file = strchr(text, '/') ? nullptr : agent_file_parse(game->name, "fuzz", text, &problem);
    Entrant *entrant = file ? entrant_of_file(game, file, "fuzz", &problem) : nullptr;
    REQUIRE(entrant || problem.kind == PROBLEM_INPUT);
    if (!entrant)
        return;
    fuzz_play(entrant->agent, nullptr);
    char *rewritten = agent_file_rewrite(file, "rewritten.ini", text);
    for (const char *const *copy = (const char *const[]){entrant->definition, rewritten, nullptr}; *copy;
         copy++) {
        AgentFile *again = agent_file_parse(game->name, "again", *copy, &problem);
        REQUIRE(again);
        char *flat = agent_file_flatten(again);
        REQUIRE(strcmp(flat, entrant->definition) == 0);
        free(flat);
        agent_file_destroy(again);
    }
    free(rewritten);
    entrant_destroy(entrant);
}

#endif
