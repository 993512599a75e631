/* An agent as a run knows it: its file, its compiled form, and what the database stores of it. */
#ifndef KUMITE_ENTRANT_H
#define KUMITE_ENTRANT_H

#include "agents/agent_file.h"

typedef struct {
    char *name;
    AgentFile *file;
    Agent *agent;
    char *definition; /* the file as text that stands alone */
    uint64_t hash;    /* of the definition */
    bool is_given;    /* by the user, and not made from another */
    int64_t id;       /* within its run */
} Entrant;

Entrant *entrant_read(const Game *game, const char *preset_or_path, Problem *problem);

/* Takes over `file`, even if it fails. */
Entrant *entrant_of_file(const Game *game, AgentFile *file, const char *name, Problem *problem);

/* Releases all but its name and number, once it is stored and will play no more. */
void entrant_retire(Entrant *entrant);

void entrant_destroy(Entrant *entrant); /* takes nullptr */

#endif
