#include "agents/file/origin.h"

#include "agents/file/private.h"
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
                        .real_path = memory_copy_text(origin->path),
                        .base = base};
    if (!document_init(&file->document, origin->name, origin->folder, origin->text, problem)) {
        agent_file_destroy(file);
        return nullptr;
    }
    agent_file_merge(file);
    return file;
}
