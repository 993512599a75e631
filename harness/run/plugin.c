#include "harness/run/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "agents/agent.h"
#include "agents/file/paths.h"
#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/check/declaration.h"

/* A stored run names its plugins by their hashes, so it could be neither resumed nor replayed with rebuilt
   ones. This ABI differs only in that a Feature ends where `topics` now begins. */
enum { OLDEST_EVALUATOR_ABI_VERSION = 1, OLDEST_FEATURE_SIZE = offsetof(Feature, topics) };

typedef struct Loaded {
    Plugin plugin;
    Evaluator evaluator; /* a copy of the one that is exported, which `plugin` points to */
    Feature features[AGENT_MAX_FEATURES];
    struct Loaded *next;
} Loaded;

static Loaded *loaded;

/* The loader maps a file without looking at its length, and dies of a bus error if it was cut short. Linkers
   write the table of sections last. */
static bool is_cut_short(FILE *file) {
    ElfW(Ehdr) header;
    uint64_t size = (uint64_t)ftell(file);
    return fseek(file, 0, SEEK_SET) == 0 && fread(&header, sizeof header, 1, file) == 1 &&
           memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof header &&
           header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize > size;
}

static bool hash_file(const char *path, char hash[PLUGIN_HASH_SIZE], Problem *problem) {
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return problem_input(problem, "%s", path_is_file(path) ? strerror(errno) : "not a file");
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    char block[BUFSIZ];
    while (!feof(file) && !ferror(file))
        XXH3_64bits_update(state, block, fread(block, 1, sizeof block, file));
    snprintf(hash, PLUGIN_HASH_SIZE, "%016" PRIx64, XXH3_64bits_digest(state));
    XXH3_freeState(state);
    bool whole = ferror(file) ? problem_input(problem, "%s", strerror(errno))
                              : !is_cut_short(file) || problem_input(problem, "the file is cut short");
    fclose(file);
    return whole;
}

/* Nothing but the version may be read of a struct until that is known to be right. */
static bool check_export(const void *export, const char *symbol, uint32_t oldest, uint32_t version,
                         size_t size, Problem *problem) {
    Dl_info place;
    const ElfW(Sym) *entry = nullptr;
    size_t exported = dladdr1(export, &place, (void **)&entry, RTLD_DL_SYMENT) && entry ? entry->st_size : 0;
    const uint32_t *own = export;
    if (exported > sizeof(void *) && (*own < oldest || *own > version))
        return problem_input(problem,
                             "%s has ABI version %" PRIu32 ", and this kumite needs %" PRIu32
                             "; set abi_version, and rebuild it against this kumite's headers",
                             symbol, *own, version);
    return exported == size ||
           problem_input(problem,
                         "%s has %zu bytes, not %zu; export the struct that this kumite's headers declare",
                         symbol, exported, size);
}

/* Gives the features the layout of today's ABI. Too many, or none, are left for the declaration's check. */
static const Evaluator *copy_evaluator(Loaded *new, const Evaluator *exported) {
    size_t size =
        exported->abi_version == OLDEST_EVALUATOR_ABI_VERSION ? OLDEST_FEATURE_SIZE : sizeof(Feature);
    new->evaluator = *exported;
    for (size_t i = 0; exported->features && i < least(exported->feature_count, AGENT_MAX_FEATURES); i++) {
        memcpy(&new->features[i], (const char *)exported->features + i * size, size);
        new->evaluator.features = new->features;
    }
    return new->plugin.evaluator = &new->evaluator;
}

static bool find_exports(Loaded *new, void *library, Problem *problem) {
    const Game *game = new->plugin.game = dlsym(library, "kumite_game");
    const Evaluator *evaluator = dlsym(library, "kumite_evaluator");
    if (!game && !evaluator)
        return problem_input(problem, "it exports neither the symbol kumite_game nor kumite_evaluator");
    if (game &&
        !(check_export(game, "kumite_game", GAME_ABI_VERSION, GAME_ABI_VERSION, sizeof *game, problem) &&
          declaration_check_game(game, problem)))
        return false;
    return !evaluator || (check_export(evaluator, "kumite_evaluator", OLDEST_EVALUATOR_ABI_VERSION,
                                       EVALUATOR_ABI_VERSION, sizeof *evaluator, problem) &&
                          declaration_check_evaluator(copy_evaluator(new, evaluator), problem));
}

/* RTLD_NOW reports a missing function here, and not in the middle of a run. */
static bool open_library(Loaded *new, Problem *problem) {
    const char *path = new->plugin.path;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *cause = dlerror();
        size_t length = strlen(path);
        bool repeats_path = strncmp(cause, path, length) == 0 && cause[length] == ':';
        return problem_input(problem, "cannot load it: %s", repeats_path ? cause + length + 2 : cause);
    }
    if (find_exports(new, library, problem))
        return true;
    dlclose(library);
    return false;
}

static const Plugin *keep(Loaded *new) {
    new->plugin.path = memory_printf("%s", new->plugin.path);
    if (new->plugin.evaluator)
        new->evaluator.name = memory_printf("%s (%s)", new->evaluator.name, new->plugin.path);
    new->next = loaded;
    loaded = new;
    return &new->plugin;
}

static bool check_hash(const Plugin *plugin, const char *hash, Problem *problem) {
    return !hash || strcmp(hash, plugin->hash) == 0 ||
           problem_input(problem, "it has changed since the run: its hash was %s, and is now %s", hash,
                         plugin->hash);
}

static const Plugin *load(const char *path, const char *hash, Problem *problem) {
    for (const Loaded *old = loaded; old; old = old->next)
        if (strcmp(old->plugin.path, path) == 0)
            return check_hash(&old->plugin, hash, problem) ? &old->plugin : nullptr;
    Loaded *new = memory_zeroed(1, sizeof *new);
    new->plugin.path = path;
    if ((text_is_utf8(path) || problem_input(problem, "its full path is not UTF-8 text")) &&
        hash_file(path, new->plugin.hash, problem) && check_hash(&new->plugin, hash, problem) &&
        open_library(new, problem))
        return keep(new);
    free(new);
    return nullptr;
}

const Plugin *plugin_load(const char *path, const char *hash, Problem *problem) {
    char *absolute = realpath(path, nullptr);
    if (!absolute)
        problem_input(problem, "%s", strerror(errno));
    const Plugin *plugin = absolute ? load(absolute, hash, problem) : nullptr;
    free(absolute);
    if (!plugin)
        problem_at(problem, "plugin %s", path);
    return plugin;
}

const Plugin *plugin_of(const void *game_or_evaluator) {
    for (const Loaded *old = loaded; old; old = old->next)
        if (old->plugin.game == game_or_evaluator || old->plugin.evaluator == game_or_evaluator)
            return &old->plugin;
    return nullptr;
}
