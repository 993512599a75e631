#include "agents/origin.h"

#include "agents/agent_file_private.h"
#include "games/base/memory.h"

Origin origin_of(const AgentFile *file) {
    return (Origin){.name = file->document.name,
                    .label = file->label,
                    .folder = file->document.folder,
                    .text = file->document.text,
                    .path = file->real_path};
}

const AgentFile *origin_base(const AgentFile *file) {
    return file->base;
}

AgentFile *origin_restore(const char *game_name, const Origin *origin, AgentFile *base, Problem *problem) {
    AgentFile *file = memory_zeroed(1, sizeof *file);
    *file = (AgentFile){.game_name = memory_printf("%s", game_name),
                        .label = memory_printf("%s", origin->label),
                        .real_path = origin->path ? memory_printf("%s", origin->path) : NULL,
                        .base = base};
    if (!document_init(&file->document, origin->name, origin->folder, origin->text, problem)) {
        agent_file_destroy(file);
        return NULL;
    }
    file->entries = entries_merge(agent_file_inherited(file), &file->document.entries);
    return file;
}
