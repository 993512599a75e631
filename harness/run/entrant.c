#include "harness/run/entrant.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "games/base/memory.h"
#include "harness/run/catalog.h"

Entrant *entrant_read(const Game *game, const char *preset_or_path, Problem *problem) {
    AgentFile *file = agent_file_read(game->name, preset_or_path, problem);
    return file ? entrant_of_file(game, file, agent_file_label(file), problem) : nullptr;
}

Entrant *entrant_of_file(const Game *game, AgentFile *file, const char *name, Problem *problem) {
    Entrant *entrant = memory_zeroed(1, sizeof *entrant);
    entrant->file = file;
    entrant->agent = agent_compile(file, game, catalog_evaluators(game), problem);
    if (!entrant->agent) {
        entrant_destroy(entrant);
        return nullptr;
    }
    entrant->name = memory_printf("%s", name);
    entrant->definition = agent_file_flatten(file);
    entrant->hash = XXH3_64bits(entrant->definition, strlen(entrant->definition));
    return entrant;
}

void entrant_retire(Entrant *entrant) {
    free(entrant->definition);
    agent_destroy(entrant->agent);
    agent_file_destroy(entrant->file);
    *entrant = (Entrant){.name = entrant->name, .id = entrant->id};
}

void entrant_destroy(Entrant *entrant) {
    if (!entrant)
        return;
    entrant_retire(entrant);
    free(entrant->name);
    free(entrant);
}
