/* Finds an agent file or a preset, and reads it with all that it extends. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agents/file/paths.h"
#include "agents/file/presets.h"
#include "agents/file/private.h"
#include "agents/file/words.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/text.h"

/* The files that are being read, each of which extends the next. */
typedef struct {
    const char *game_name;
    const AgentFile *files[AGENT_FILE_MAX_CHAIN];
    int count;
} Chain;

static char *unquoted(const Entry *entry) {
    const char *value = entry->value;
    return path_unquote(&value, "");
}

bool agent_file_check_game(const Entries *entries, const char *game_name, Problem *problem) {
    const Entry *game = entries_find(entries, SECTION_TOP, "game");
    if (!game || game_is_external(game_name))
        return true;
    char *named = unquoted(game);
    bool same = strcasecmp(named, game_name) == 0 ||
                problem_input(problem, "this agent is for the game '%.200s', not '%s'", named, game_name);
    free(named);
    return same || entry_blame(game, problem);
}

/* A misspelt `off` would leave the rule on without a word. */
static bool check_removed_rules(const AgentFile *file, Problem *problem) {
    for (size_t i = 0; i < file->document.entries.count; i++) {
        const Entry *entry = &file->document.entries.items[i];
        if (section_holds_rules(entry->section) && entry_is_off(entry) &&
            !entries_require(agent_file_inherited(file), entry->section, entry->key, "inherited rule",
                             problem))
            return entry_blame(entry, problem);
    }
    return true;
}

char *agent_file_label_of(const char *path) {
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    size_t length =
        *base && path_ends_in(base + 1, ".ini") ? (size_t)(path_ending(base) - base) : strlen(base);
    return memory_printf("%.*s", (int)length, base);
}

/* Text that is ready to be read, and where it came from. It owns its strings. */
typedef struct {
    char *name, *label, *text;
    char *real_path; /* as in AgentFile */
} Source;

static void source_destroy(Source *source) {
    free(source->name);
    free(source->label);
    free(source->text);
    free(source->real_path);
}

/* Says what may have been meant by a name that is neither a preset nor a file. */
static void suggest(const char *game_name, const char *typed, const char *path, Problem *problem) {
    char *with_ending = memory_printf("%s.ini", path), *label = agent_file_label_of(typed);
    const char **presets = agent_file_presets(game_name);
    if (path_is_file(with_ending))
        problem_input(problem, "%s: no such preset or file; did you mean '%s.ini'?", path, typed);
    else if (!strchr(typed, '/') && preset_text(game_name, label))
        problem_input(problem, "%s: no such file; did you mean the preset '%s'?", path, label);
    else if (!path_is_evident(typed) && presets[0])
        names_require(names_of_list(presets), "preset or file", typed, problem);
    free(presets);
    free(label);
    free(with_ending);
}

/* Finds what `typed` names: a preset, or else the file at `path`. Destroy the source even if this fails. */
static bool source_init(Source *source, const char *game_name, const char *typed, const char *path,
                        Problem *problem) {
    const char *preset = preset_text(game_name, typed);
    if (preset) {
        *source = (Source){.label = word_lower(typed), .text = memory_printf("%s", preset)};
        source->name = memory_printf("preset %s", source->label);
        return true;
    }
    *source = (Source){
        .name = memory_printf("%s", path),
        .label = agent_file_label_of(path),
        .text = text_read_file(path, problem),
        .real_path = path_is_file(path) ? realpath(path, nullptr) : nullptr,
    };
    if (!source->text && !source->real_path)
        suggest(game_name, typed, path, problem);
    return source->text != nullptr;
}

static bool check_chain(const Chain *chain, const Source *source, Problem *problem) {
    for (int i = 0; i < chain->count && source->real_path; i++) {
        if (!chain->files[i]->real_path || strcmp(chain->files[i]->real_path, source->real_path) != 0)
            continue;
        char *cycle = memory_printf("%s", "");
        for (int j = i; j < chain->count; j++)
            text_append(&cycle, "%s extends ", chain->files[j]->document.name);
        problem_input(problem, "'extends' makes a cycle: %s%s", cycle, source->name);
        free(cycle);
        return false;
    }
    if (chain->count == AGENT_FILE_MAX_CHAIN)
        return problem_input(problem, "more files extend one another than the limit of %d",
                             AGENT_FILE_MAX_CHAIN);
    return true;
}

/* The path that `extends` names, kept as short as the user would write it where that is the same file. */
static char *base_path(const AgentFile *file, const char *typed) {
    char *path = path_join(file->document.folder, typed), *here = path_current_folder();
    size_t length = here ? strlen(here) : 0;
    if (length > 0 && strncmp(path, here, length) == 0 && path[length] == '/')
        memmove(path, path + length + 1, strlen(path + length));
    free(here);
    return path;
}

static AgentFile *read_source(Chain chain, const Source *source, Problem *problem);

static bool read_base(AgentFile *file, Chain chain, Problem *problem) {
    const Entry *extends = entries_find(&file->document.entries, SECTION_TOP, "extends");
    if (!extends)
        return true;
    chain.files[chain.count++] = file;
    char *typed = unquoted(extends), *path = base_path(file, typed);
    Source source;
    if (source_init(&source, chain.game_name, typed, path, problem) && check_chain(&chain, &source, problem))
        file->base = read_source(chain, &source, problem);
    else
        entry_blame(extends, problem);
    source_destroy(&source);
    free(path);
    free(typed);
    return file->base != nullptr;
}

static bool read_document(Document *document, const Source *source, Problem *problem) {
    char *folder = source->real_path ? path_folder(source->real_path) : path_current_folder();
    bool read = false;
    if (!folder)
        problem_failed(problem, "%s: the current folder no longer exists", source->name);
    else if (source->real_path && strpbrk(folder, "\r\n")) /* no agent file could spell a path through it */
        problem_input(problem, "%s: the name of its folder has a line break", source->name);
    else
        read = document_init(document, source->name, folder, source->text, problem);
    free(folder);
    if (read && source->real_path && document->entries.count == 0)
        return problem_input(problem, "%s:1: the file sets nothing; an agent needs [weights] or 'extends'",
                             source->name);
    return read;
}

static AgentFile *read_source(Chain chain, const Source *source, Problem *problem) {
    AgentFile *file = memory_zeroed(1, sizeof *file);
    file->game_name = memory_printf("%s", chain.game_name);
    file->label = memory_printf("%s", source->label);
    file->real_path = memory_copy_text(source->real_path);
    if (!read_document(&file->document, source, problem) ||
        !agent_file_check_game(&file->document.entries, chain.game_name, problem) ||
        !read_base(file, chain, problem) || !check_removed_rules(file, problem)) {
        agent_file_destroy(file);
        return nullptr;
    }
    agent_file_merge(file);
    return file;
}

AgentFile *agent_file_read(const char *game_name, const char *preset_or_path, Problem *problem) {
    if (preset_text(game_name, preset_or_path) && path_is_file(preset_or_path)) {
        problem_input(
            problem,
            "'%s' is both a preset and a file in this folder; write ./%s for the file, or rename the "
            "file to use the preset",
            preset_or_path, preset_or_path);
        return nullptr;
    }
    Source source;
    AgentFile *file = nullptr;
    if (source_init(&source, game_name, preset_or_path, preset_or_path, problem))
        file = read_source((Chain){.game_name = game_name}, &source, problem);
    source_destroy(&source);
    return file;
}

AgentFile *agent_file_parse(const char *game_name, const char *label, const char *text, Problem *problem) {
    Source source = {
        .name = memory_copy_text(label), .label = memory_copy_text(label), .text = memory_copy_text(text)};
    AgentFile *file = read_source((Chain){.game_name = game_name}, &source, problem);
    source_destroy(&source);
    return file;
}

static char *find_game(const char *path, int files_left) {
    Source source;
    AgentFile file = {};
    Problem ignored;
    char *game_name = nullptr;
    if (source_init(&source, "", path, path, &ignored) && read_document(&file.document, &source, &ignored)) {
        const Entry *game = entries_find(&file.document.entries, SECTION_TOP, "game"),
                    *extends = entries_find(&file.document.entries, SECTION_TOP, "extends");
        if (game) {
            game_name = unquoted(game);
        } else if (extends && files_left) {
            char *typed = unquoted(extends), *base = base_path(&file, typed);
            game_name = find_game(base, files_left - 1);
            free(base);
            free(typed);
        }
    }
    document_destroy(&file.document);
    source_destroy(&source);
    return game_name;
}

char *agent_file_game_of(const char *path) {
    /* A pipe can be read only once. */
    return path_is_file(path) ? find_game(path, AGENT_FILE_MAX_CHAIN) : nullptr;
}
