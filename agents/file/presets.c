#include "agents/file/presets.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agents/agent_file.h"
#include "games/base/embedded.h"
#include "games/base/memory.h"
#include "games/base/names.h"

static const char *const LEVELS[] = {"easy", "normal", "hard", "expert", nullptr};

const char *preset_text(const char *game_name, const char *name) {
    char *path = memory_printf("agents/presets/%s/%s.ini", game_name, name);
    const char *text = embedded_text(path);
    free(path);
    return text;
}

bool presets_exist(const char *game_name) {
    const char **names = agent_file_presets(game_name);
    bool exist = names[0] != nullptr;
    free(names);
    return exist;
}

/* The names lie behind their list, in the same block. */
const char **agent_file_presets(const char *game_name) {
    size_t list_size = (embedded_file_count + 1) * sizeof(char *), size = list_size, count = 0;
    for (size_t i = 0; i < embedded_file_count; i++)
        size += strlen(embedded_files[i].name) + 1;
    const char **names = memory_zeroed(size, 1);
    for (const char *const *level = LEVELS; *level; level++)
        if (preset_text(game_name, *level))
            names[count++] = *level;

    char *folder = memory_printf("agents/presets/%s/", game_name), *name = (char *)names + list_size;
    for (size_t i = 0; i < embedded_file_count; i++) {
        if (strncasecmp(embedded_files[i].name, folder, strlen(folder)) != 0)
            continue;
        const char *base = embedded_files[i].name + strlen(folder);
        memcpy(name, base, strlen(base) - strlen(".ini"));
        if (names_find(names_of_list(LEVELS), name) < 0)
            names[count++] = name;
        name += strlen(name) + 1;
    }
    free(folder);
    return names;
}
