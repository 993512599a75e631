#include "harness/cluster/roster.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/run/catalog.h"

static void shelve(Shelf *shelf, const json_t *described, void *item) {
    size_t id = (size_t)json_whole_at(described, "id");
    if (id >= shelf->count) {
        shelf->items = memory_resize(shelf->items, 2 * id + 1, sizeof(void *));
        while (shelf->count <= 2 * id)
            shelf->items[shelf->count++] = nullptr;
    }
    shelf->items[id] = item;
}

static void forget(Roster *roster) {
    while (roster->arenas.count)
        free(roster->arenas.items[--roster->arenas.count]);
    while (roster->entrants.count)
        entrant_destroy(roster->entrants.items[--roster->entrants.count]);
}

/* Only an external game has paths that start from a folder: those of plugins are absolute. */
static bool open_game(Roster *roster, const char *name, const json_t *planner, Problem *problem) {
    const char *folder = json_text_at(planner, "folder");
    if (game_is_external(name) && *folder && chdir(folder) != 0)
        return problem_failed(problem, "%s: %s", folder, strerror(errno));
    if (!arena_open(&roster->game, name, json_figure_at(planner, "timeout"), problem))
        return false;
    return roster->game.game->rules_version == json_whole_at(planner, "rules_version") ||
           problem_failed(problem, "its kumite has other rules for %s than rank 0's", name);
}

static bool learn_planner(Roster *roster, const json_t *planner, Problem *problem) {
    forget(roster);
    roster->threads = (uint32_t)json_whole_at(planner, "threads");
    const char *name =
        catalog_reload(json_text_at(planner, "game"), json_object_get(planner, "details"), problem);
    return name && (roster->game.game || open_game(roster, name, planner, problem));
}

static bool learn_contest(Roster *roster, const json_t *contest, Problem *problem) {
    Arena *arena = memory_zeroed(1, sizeof *arena);
    *arena = roster->game;
    shelve(&roster->arenas, contest, arena);
    return arena_restore(arena, json_object_get(contest, "options"), problem) && arena_settle(arena, problem);
}

static bool learn_entrant(Roster *roster, const json_t *described, Problem *problem) {
    const char *name = json_text_at(described, "name");
    AgentFile *file =
        agent_file_parse(roster->game.game->name, name, json_text_at(described, "definition"), problem);
    Entrant *entrant = file ? entrant_of_file(roster->game.game, file, name, problem) : nullptr;
    shelve(&roster->entrants, described, entrant);
    return entrant;
}

bool roster_learn(Roster *roster, const Message *message, Problem *problem) {
    json_t *json = json_loads(message->bytes, 0, nullptr);
    bool learned = message->tag == WIRE_PLANNER   ? learn_planner(roster, json, problem)
                   : message->tag == WIRE_CONTEST ? learn_contest(roster, json, problem)
                                                  : learn_entrant(roster, json, problem);
    json_decref(json);
    return learned;
}

void roster_unpack(const Roster *roster, const WireJob *wire, RosterJob *unpacked) {
    unpacked->arena = *(const Arena *)roster->arenas.items[wire->contest];
    unpacked->arena.cut = wire->cut;
    unpacked->job = (Job){.arena = &unpacked->arena, .contest = wire->contest, .seed = wire->seed};
    const float *weights = wire->weights;
    for (int side = 0; side < 2 && wire->entrants[side] >= 0; weights += wire->weight_counts[side++]) {
        Contender *contender = side ? &unpacked->job.b : &unpacked->job.a;
        contender->entrant = roster->entrants.items[wire->entrants[side]];
        contender->proposal = wire->weight_counts[side] ? &unpacked->proposals[side] : nullptr;
        memcpy(unpacked->proposals[side].weights, weights, wire->weight_counts[side] * sizeof(float));
    }
}

void roster_destroy(Roster *roster) {
    forget(roster);
    free(roster->arenas.items);
    free(roster->entrants.items);
    arena_close(&roster->game);
}
