/* The `key = value` lines of agent files, and how one file's lines are laid over those that it extends. */
#ifndef KUMITE_ENTRIES_H
#define KUMITE_ENTRIES_H

#include <stddef.h>

#include "games/base/problem.h"

typedef enum {
    SECTION_TOP, /* before the first heading */
    SECTION_FILTERS,
    SECTION_GAMBITS,
    SECTION_WEIGHTS,
    SECTION_CURVES,
    SECTION_SKILLS,
    SECTION_SEARCH,
    SECTION_OPTIONS,
    SECTION_COUNT,
} Section;

const char *section_name(Section section);

bool section_parse(const char *name, Section *section, Problem *problem);

/* Order matters in these sections, and in no other. */
bool section_holds_rules(Section section);

typedef struct {
    Section section;
    char *key, *value;
    char *file;   /* as messages name it */
    char *folder; /* absolute: where its relative paths start */
    int line;     /* from 1; 0 if it is in no file's text */
    bool changed; /* it was set after reading */

    /* Offsets into the text of its file. The line's end comes before its line break. */
    size_t line_start, value_start, value_end, line_end;
} Entry;

bool entry_is(const Entry *entry, Section section, const char *key);

bool entry_is_off(const Entry *entry);

/* Puts the entry's place before the message, and returns false. */
bool entry_blame(const Entry *entry, Problem *problem);

/* Empty when zeroed. It owns the strings of its entries. */
typedef struct {
    Entry *items;
    size_t count;
} Entries;

/* Adds a copy at the end. */
void entries_add(Entries *entries, const Entry *entry);

Entries entries_copy(const Entries *entries);

void entries_destroy(Entries *entries);

/* In any letter case. nullptr if there is none. */
Entry *entries_find(const Entries *entries, Section section, const char *key);

/* The same, with a message that names the nearest key of the section. */
Entry *entries_require(const Entries *entries, Section section, const char *key, const char *what,
                       Problem *problem);

size_t entries_count(const Entries *entries, Section section);

/* What holds when `own` extends `inherited`. An `off` that removes no rule or inherited key stays, so that
   its name is checked. So does any `off` under [options], where it may be a value. */
Entries entries_merge(const Entries *inherited, const Entries *own);

#endif
