#include "tests/support/duel.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"

static const Option OPTIONS[] = {
    [DUEL_SIGHT] = {.name = "sight",
                    .labels = (const char *const[]){"own", "shared", nullptr},
                    .per_seat = true},
    [DUEL_SIZE] = {.name = "size", .low = 4, .high = 64},
    [DUEL_FOG] = {.name = "fog", .labels = (const char *const[]){"on", "off", nullptr}, .per_seat = true},
    [DUEL_GOLD] = {.name = "gold", .high = 100, .per_seat = true},
};

static const Game DUEL = {.name = "duel", .options = OPTIONS, .option_count = COUNT_OF(OPTIONS)};

static const Feature FEATURES[] = {
    [DUEL_HP] = {.name = "hp", .scope = SCOPE_DECISION},
    [DUEL_THREAT] = {.name = "threat", .scope = SCOPE_SITE},
    [DUEL_DAMAGE] = {.name = "damage", .scope = SCOPE_PAIR},
    [DUEL_SKILL] = {.name = "skill",
                    .scope = SCOPE_DEED,
                    .labels = (const char *const[]){"none", "parry", nullptr}},
    [DUEL_FLANK] = {.name = "flank", .scope = SCOPE_PAIR},
};

static const Evaluator *find_evaluator(void *, const char *name, Problem *problem) {
    static const Evaluator BUILTIN = {
        .name = "builtin", .game = "duel", .features = FEATURES, .feature_count = 4};
    static const Evaluator FLANK = {
        .name = "flank", .game = "duel", .features = &FEATURES[DUEL_FLANK], .feature_count = 1};
    static const Evaluator FOREIGN = {.name = "foreign", .game = "chess"};
    static const Evaluator STALE = {.name = "stale", .game = "duel", .rules_version = 7};
    static const Evaluator EMPTY = {.name = "empty", .game = "duel"};
    static const Evaluator *const BY_WORD[] = {&BUILTIN, &FOREIGN, &STALE, &EMPTY, nullptr};
    for (const Evaluator *const *known = BY_WORD; *known; known++)
        if (strcmp(name, (*known)->name) == 0)
            return *known;
    if (*name == '/' && strcmp(strrchr(name, '/'), "/flank.so") == 0)
        return &FLANK;
    problem_input(problem, "no evaluator %s", name);
    return nullptr;
}

Agent *duel_compile(const AgentFile *file, Problem *problem) {
    return agent_compile(file, &DUEL, (EvaluatorSource){.find = find_evaluator}, problem);
}

AgentFile *duel_read(const char *path) {
    Problem problem;
    AgentFile *file = agent_file_read("duel", path, &problem);
    if (!file)
        fail_msg("%s", problem.message);
    return file;
}

void assert_same_agent(const AgentFile *a, const AgentFile *b) {
    char *first = agent_file_flatten(a), *second = agent_file_flatten(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}
