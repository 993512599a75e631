/* An agent file once it has been read: copying it, and changing its entries. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agents/file/private.h"
#include "agents/file/words.h"
#include "games/base/memory.h"
#include "games/base/text.h"

const Entries *agent_file_inherited(const AgentFile *file) {
    static const Entries NONE = {};
    return file->base ? &file->base->entries : &NONE;
}

void agent_file_merge(AgentFile *file) {
    entries_destroy(&file->entries);
    file->entries = entries_merge(agent_file_inherited(file), &file->document.entries);
}

AgentFile *agent_file_copy(const AgentFile *file) {
    AgentFile *copy = memory_zeroed(1, sizeof *copy);
    *copy = (AgentFile){
        .game_name = memory_printf("%s", file->game_name),
        .label = memory_printf("%s", file->label),
        .real_path = memory_copy_text(file->real_path),
        .document = document_copy(&file->document),
        .base = file->base ? agent_file_copy(file->base) : nullptr,
        .entries = entries_copy(&file->entries),
    };
    return copy;
}

void agent_file_destroy(AgentFile *file) {
    if (!file)
        return;
    free(file->game_name);
    free(file->label);
    free(file->real_path);
    document_destroy(&file->document);
    agent_file_destroy(file->base);
    entries_destroy(&file->entries);
    free(file);
}

const char *agent_file_label(const AgentFile *file) {
    return file->label;
}

bool agent_file_set(AgentFile *file, const char *section, const char *key, const char *value,
                    Problem *problem) {
    Section found = SECTION_TOP;
    if (!section_parse(section, &found, problem))
        return false;
    if (section_holds_rules(found) && strcasecmp(value, "off") == 0 &&
        !entries_require(&file->entries, found, key, "rule", problem))
        return false;
    if (!document_set(&file->document, found, key, value, problem))
        return false;
    agent_file_merge(file);
    return true;
}

bool agent_file_set_weight(AgentFile *file, const char *name, double weight, Problem *problem) {
    const Entry *old = entries_find(&file->entries, SECTION_WEIGHTS, name);
    char *value = word_of_number(weight, true);
    if (old)
        text_append(&value, "%s", old->value + strcspn(old->value, " "));
    bool set = agent_file_set(file, "weights", name, value, problem);
    free(value);
    return set;
}
