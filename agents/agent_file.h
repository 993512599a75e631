/* Agent files: read, change, write and compile them. docs/agents.md describes the format.

   Reading checks the layout of a file and follows `extends`. Compiling checks every name and value. A message
   about either starts with "FILE:LINE:". Returned strings are the caller's to free, unless they are const. */
#ifndef KUMITE_AGENT_FILE_H
#define KUMITE_AGENT_FILE_H

#include "agents/agent.h"

enum {
    AGENT_FILE_MAX_CHAIN = 16, /* files that extend one another */
    AGENT_FILE_MAX_KEYS = 256, /* in one section of one file */
    AGENT_FILE_MAX_KEY_BYTES = 150,
};

typedef struct AgentFile AgentFile;

/* A preset's name never stands for a file: if the current folder holds one of just that name, it is refused
   as ambiguous, and "./NAME" reads the file. */
AgentFile *agent_file_read(const char *game_name, const char *preset_or_path, Problem *problem);

/* Reads text that has no file, such as agent_file_flatten()'s. Its paths start from the current folder. */
AgentFile *agent_file_parse(const char *game_name, const char *label, const char *text, Problem *problem);

/* What `game =` says in a file, or in one that it extends. nullptr if none says, or one cannot be read. */
char *agent_file_game_of(const char *path);

AgentFile *agent_file_copy(const AgentFile *file);

void agent_file_destroy(AgentFile *file); /* takes nullptr */

/* The preset's name, or the file's base name without ".ini". */
const char *agent_file_label(const AgentFile *file);

/* The label that a file at this path would have. */
char *agent_file_label_of(const char *path);

/* Easy, normal, hard and expert, then the others by name, then nullptr. One free() releases it all. */
const char **agent_file_presets(const char *game_name);

/* As if the file said `key = value` under `[section]`; "off" removes a key. Fails on an unknown section or on
   what cannot be written as one line. agent_compile() checks the rest. */
bool agent_file_set(AgentFile *file, const char *section, const char *key, const char *value,
                    Problem *problem);

/* Sets a weight's number, in the fewest digits that give the same float, and keeps its `fixed` or range. */
bool agent_file_set_weight(AgentFile *file, const char *name, double weight, Problem *problem);

/* The agent as text that stands alone: no `extends`, no comments, absolute paths, and one spelling and order
   for what means the same. Files that differ only in how they were typed give the same text. */
char *agent_file_flatten(const AgentFile *file);

/* The file's own text with what has been set since, to be saved as `output_path`. Comments, order and line
   ends are kept, and relative paths lead from the output's folder. `header_comment` is any text; it goes on
   top, as the newest note of the file's history. If the output replaces a file that this one extends, it
   takes in all that it inherited and extends nothing. */
char *agent_file_rewrite(const AgentFile *file, const char *output_path, const char *header_comment);

/* Finds each evaluator that an agent names: a word such as "builtin", or the absolute path of a plugin. The
   evaluator must outlive the agent. On failure it returns nullptr, and the caller adds the file and line. */
typedef struct {
    const Evaluator *(*find)(void *context, const char *name, Problem *problem);
    void *context;
} EvaluatorSource;

/* The agent does not refer to the file afterwards. */
Agent *agent_compile(const AgentFile *file, const Game *game, EvaluatorSource source, Problem *problem);

void agent_destroy(Agent *agent); /* takes nullptr */

#endif
