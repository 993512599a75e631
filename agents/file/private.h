/* What an AgentFile holds, for the files of this folder. */
#ifndef KUMITE_AGENT_FILE_PRIVATE_H
#define KUMITE_AGENT_FILE_PRIVATE_H

#include "agents/agent_file.h"
#include "agents/file/document.h"

struct AgentFile {
    char *game_name, *label;
    char *real_path;   /* nullptr for a preset, a pipe, or text that has no file */
    Document document; /* its own text and entries */
    AgentFile *base;   /* what it extends, or nullptr */
    Entries entries;   /* its own, laid over those of its base */
};

/* The entries that it inherits, which may be none. */
const Entries *agent_file_inherited(const AgentFile *file);

/* Works out its `entries` anew. */
void agent_file_merge(AgentFile *file);

/* Refuses a `game =` that names another game. An external game has no name to hold it against. */
bool agent_file_check_game(const Entries *entries, const char *game_name, Problem *problem);

#endif
