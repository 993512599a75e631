#include "agents/file/entries.h"

#include <stdlib.h>
#include <strings.h>

#include "games/base/memory.h"
#include "games/base/names.h"

static const char *const SECTION_NAMES[SECTION_COUNT + 1] = {
    [SECTION_TOP] = "",
    [SECTION_FILTERS] = "filters",
    [SECTION_GAMBITS] = "gambits",
    [SECTION_WEIGHTS] = "weights",
    [SECTION_CURVES] = "curves",
    [SECTION_SKILLS] = "skills",
    [SECTION_SEARCH] = "search",
    [SECTION_OPTIONS] = "options",
};

const char *section_name(Section section) {
    return SECTION_NAMES[section];
}

bool section_parse(const char *name, Section *section, Problem *problem) {
    int found = names_require(names_of_list(SECTION_NAMES + SECTION_FILTERS), "section", name, problem);
    *section = (Section)(SECTION_FILTERS + found);
    return found >= 0;
}

bool section_holds_rules(Section section) {
    return section == SECTION_FILTERS || section == SECTION_GAMBITS || section == SECTION_SKILLS;
}

bool entry_is(const Entry *entry, Section section, const char *key) {
    return entry->section == section && strcasecmp(entry->key, key) == 0;
}

bool entry_is_off(const Entry *entry) {
    return strcasecmp(entry->value, "off") == 0;
}

bool entry_blame(const Entry *entry, Problem *problem) {
    if (entry->changed)
        return problem_at(problem, "%s with %s = %.200s", entry->file, entry->key, entry->value);
    return problem_at(problem, "%s:%d", entry->file, entry->line);
}

void entries_add(Entries *entries, const Entry *entry) {
    Entry copy = *entry;
    copy.key = memory_printf("%s", entry->key);
    copy.value = memory_printf("%s", entry->value);
    copy.file = memory_printf("%s", entry->file);
    copy.folder = memory_printf("%s", entry->folder);
    entries->items = memory_resize(entries->items, entries->count + 1, sizeof copy);
    entries->items[entries->count++] = copy;
}

Entries entries_copy(const Entries *entries) {
    Entries copy = {};
    for (size_t i = 0; i < entries->count; i++)
        entries_add(&copy, &entries->items[i]);
    return copy;
}

void entries_destroy(Entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        free(entries->items[i].key);
        free(entries->items[i].value);
        free(entries->items[i].file);
        free(entries->items[i].folder);
    }
    free(entries->items);
    *entries = (Entries){};
}

Entry *entries_find(const Entries *entries, Section section, const char *key) {
    for (size_t i = 0; i < entries->count; i++)
        if (entry_is(&entries->items[i], section, key))
            return &entries->items[i];
    return nullptr;
}

Entry *entries_require(const Entries *entries, Section section, const char *key, const char *what,
                       Problem *problem) {
    const char **keys = memory_zeroed(entries->count + 1, sizeof *keys), **next = keys;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].section == section)
            *next++ = entries->items[i].key;
    names_require(names_of_list(keys), what, key, problem);
    free(keys);
    return entries_find(entries, section, key);
}

size_t entries_count(const Entries *entries, Section section) {
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++)
        count += entries->items[i].section == section;
    return count;
}

/* Adds the keys of `own` that replace nothing: either its gambits or all the rest. */
static void add_new(Entries *merged, const Entries *inherited, const Entries *own, bool gambits) {
    for (size_t i = 0; i < own->count; i++) {
        const Entry *entry = &own->items[i];
        bool dropped = entry_is(entry, SECTION_TOP, "extends") ||
                       (entry_is_off(entry) && section_holds_rules(entry->section));
        if ((entry->section == SECTION_GAMBITS) == gambits && !dropped &&
            !entries_find(inherited, entry->section, entry->key))
            entries_add(merged, entry);
    }
}

Entries entries_merge(const Entries *inherited, const Entries *own) {
    Entries merged = {};
    add_new(&merged, inherited, own, true);
    for (size_t i = 0; i < inherited->count; i++) {
        const Entry *old = &inherited->items[i], *replacement = entries_find(own, old->section, old->key);
        if (!replacement)
            entries_add(&merged, old);
        else if (!entry_is_off(replacement) || old->section == SECTION_OPTIONS)
            entries_add(&merged, replacement);
    }
    add_new(&merged, inherited, own, false);
    return merged;
}
