/* All that reading an agent file took from the world, so that it can be read again when the file is gone. */
#ifndef KUMITE_ORIGIN_H
#define KUMITE_ORIGIN_H

#include "agents/agent_file.h"

typedef struct {
    const char *name; /* as messages name it */
    const char *label, *folder, *text;
    const char *path; /* absolute; nullptr for a preset or a pipe */
} Origin;

/* It lasts as long as the file, and leaves out whatever has been set since reading. */
Origin origin_of(const AgentFile *file);

/* The file that this one extends, or nullptr. */
const AgentFile *origin_base(const AgentFile *file);

/* The file as it was first read. Takes over `base`, which may be nullptr, even if it fails. */
AgentFile *origin_restore(const char *game_name, const Origin *origin, AgentFile *base, Problem *problem);

#endif
