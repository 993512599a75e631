#include "harness/view/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "db/queries.h"
#include "games/base/memory.h"
#include "games/base/number.h"
#include "harness/output/json.h"
#include "harness/run/catalog.h"

static bool read_reference(Recording *recording, const char *reference, Problem *problem) {
    char *run = memory_printf("%s", reference), *number = run;
    strsep(&number, ":");
    bool read = number && number_parse_whole(run, 1, INT32_MAX, &recording->run, problem) &&
                number_parse_whole(number, 0, NUMBER_MAX_WHOLE, &recording->number, problem);
    free(run);
    return read ||
           problem_input(problem, "name a match as RUN:N, such as 1:0 for the first of run 1, not '%s'",
                         reference);
}

static bool open_arena(Arena *arena, const json_t *stored, Problem *problem) {
    const char *game = json_text_at(stored, "game");
    int64_t version = json_whole_at(stored, "rules_version");
    if (game_is_external(game))
        return problem_input(problem,
                             "kumite sees only the scores of an external game, so it cannot play this "
                             "match again; its seed is %" PRId64,
                             json_whole_at(stored, "seed"));
    game = catalog_reload(game, json_object_get(stored, "details"), problem);
    if (!game || !arena_open(arena, game, 0, problem))
        return false;
    if (version != arena->game->rules_version)
        return problem_failed(problem,
                              "it was played under version %" PRId64
                              " of the rules of %s, and this is version %" PRIu32
                              ", so it cannot be played again; 'kumite show' still has its results",
                              version, arena->game->name, arena->game->rules_version);
    return arena_restore(arena, json_object_get(stored, "options"), problem) &&
           arena_vary(arena, json_object_get(stored, "point"), problem);
}

/* A tuner's proposal has these weights, and no others. */
static void take_weights(Agent *agent, const json_t *weights) {
    for (Term *term = agent->features; term != agent->features + agent->feature_count; term++) {
        term->weighted = json_object_get(weights, term->name);
        term->weight = json_number_value(json_object_get(weights, term->name));
    }
}

static Entrant *rebuild_entrant(const Game *game, const json_t *seat, Problem *problem) {
    const char *name = json_text_at(seat, "name");
    AgentFile *file = agent_file_parse(game->name, name, json_text_at(seat, "definition"), problem);
    Entrant *entrant = file ? entrant_of_file(game, file, name, problem) : nullptr;
    if (entrant && json_is_object(json_object_get(seat, "proposal")))
        take_weights(entrant->agent, json_object_get(seat, "proposal"));
    return entrant;
}

static bool rebuild(Recording *recording, const json_t *stored, Problem *problem) {
    const json_t *seats = json_object_get(stored, "seats"), *inputs = json_object_get(stored, "inputs");
    recording->seed = (uint64_t)json_whole_at(stored, "seed");
    recording->hash = (uint64_t)json_whole_at(stored, "hash");
    recording->cast.people = (uint32_t)json_whole_at(inputs, "people");
    recording->moves = json_incref(json_object_get(inputs, "moves"));
    recording->looks = json_incref(json_object_get(inputs, "looks"));
    if (!open_arena(&recording->arena, stored, problem))
        return false;
    if (strcmp(json_text_at(stored, "ending"), MATCH_CUT_SHORT) == 0)
        recording->arena.cut = (uint64_t)json_whole_at(stored, "decisions");
    recording->cast.seats = recording->arena.shape.seats;
    for (int32_t seat = 0; seat < recording->cast.seats; seat++) {
        recording->cast.entrants[seat] =
            rebuild_entrant(recording->arena.game, json_array_get(seats, (size_t)seat), problem);
        if (!recording->cast.entrants[seat])
            return false;
    }
    return true;
}

bool recording_load(Recording *recording, const char *database_path, const char *reference,
                    Problem *problem) {
    Database database = {};
    json_t *stored = nullptr;
    if (read_reference(recording, reference, problem) &&
        database_open_to_read(&database, database_path, problem) &&
        query_find_run(&database, &recording->run, problem))
        stored = json_from_text(query_match(&database, recording->run, recording->number, problem), problem);
    bool loaded =
        stored && (rebuild(recording, stored, problem) || problem_at(problem, "match %s", reference));
    database_close(&database);
    json_decref(stored);
    return loaded;
}

void recording_destroy(Recording *recording) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        entrant_destroy((Entrant *)recording->cast.entrants[seat]);
    json_decref(recording->moves);
    json_decref(recording->looks);
}
