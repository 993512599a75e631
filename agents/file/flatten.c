#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agents/file/paths.h"
#include "agents/file/presets.h"
#include "agents/file/private.h"
#include "agents/file/words.h"
#include "games/base/memory.h"
#include "games/base/text.h"

/* By section, then rules as they stand and other entries by key. */
static int compare_entries(const void *first, const void *second) {
    const Entry *a = *(const Entry *const *)first, *b = *(const Entry *const *)second;
    if (a->section != b->section)
        return (int)a->section - (int)b->section;
    return section_holds_rules(a->section) ? (a > b) - (a < b) : strcasecmp(a->key, b->key);
}

static void append_top(char **text, const AgentFile *file) {
    if (game_is_external(file->game_name))
        return;
    if (entries_find(&file->entries, SECTION_TOP, "game") || presets_exist(file->game_name))
        text_append(text, "game = %s\n", file->game_name);
    const Entry *evaluators = entries_find(&file->entries, SECTION_TOP, "evaluators");
    if (!evaluators || entry_is_off(evaluators))
        return;
    char *list = path_move_list(evaluators->value, evaluators->folder, nullptr);
    if (strcmp(list, "builtin") != 0)
        text_append(text, "evaluators = %s\n", list);
    free(list);
}

static void append_entry(char **text, const Entry *entry, bool keep_case) {
    char *key = word_lower(entry->key), *value = words_tidy(entry->value);
    text_append(text, "%s = %s\n", keep_case ? entry->key : key, value);
    free(value);
    free(key);
}

char *agent_file_flatten(const AgentFile *file) {
    const Entry **sorted = memory_zeroed(file->entries.count, sizeof(const Entry *));
    size_t count = 0;
    for (size_t i = 0; i < file->entries.count; i++) {
        const Entry *entry = &file->entries.items[i];
        if (entry->section != SECTION_TOP && (!entry_is_off(entry) || entry->section == SECTION_OPTIONS))
            sorted[count++] = entry;
    }
    qsort(sorted, count, sizeof(const Entry *), compare_entries);

    /* Only a built-in game is known to ignore the letter case of a weight's name. */
    bool keep_case = !presets_exist(file->game_name);
    char *text = memory_printf("%s", "");
    append_top(&text, file);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sorted[i]->section != sorted[i - 1]->section)
            text_append(&text, "%s[%s]\n", *text ? "\n" : "", section_name(sorted[i]->section));
        append_entry(&text, sorted[i], keep_case);
    }
    free(sorted);
    return text;
}
