/* inih is fed one bare line at a time, with no indentation or comment. On its own it would split a long line
   in two, join an indented line to the one before, and tell nobody the line's number. */
#include "agents/file/document.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agents/agent_file.h"
#include "agents/file/words.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/base/text.h"

static const char *const TOP_KEYS[] = {"game", "extends", "evaluators", nullptr};

/* inih reports no heading, so each is followed by this empty entry, which it reports with its section. */
static const char PROBE[] = "=";

typedef struct {
    Document *document;
    char *plain;       /* the text, with ordinary spaces for the other blanks, at the same offsets */
    size_t next;       /* the offset of the next line */
    size_t start, end; /* of the current line, less its blanks and comment */
    Entry entry;       /* the current line, as far as it is known */
    bool unreported;   /* inih has been given the line, and has not called back */
    bool failed;
    Problem *problem;
} Reader;

/* No-break spaces come with pasted text, ideographic ones with Japanese input, and byte order marks with
   Notepad. */
static char *with_plain_blanks(const char *text) {
    static const char *const BLANKS[] = {"\t", "\v", "\f", "\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    char *plain = memory_printf("%s", text);
    for (char *at = plain; *at; at++)
        for (size_t i = 0; i < COUNT_OF(BLANKS); i++)
            if (*at == *BLANKS[i] && strncmp(at, BLANKS[i], strlen(BLANKS[i])) == 0)
                memset(at, ' ', strlen(BLANKS[i]));
    return plain;
}

static char *trimmed(const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return memory_printf("%.*s", (int)length, text);
}

/* Where the line's comment starts. A path may hold ';' and '#', so there it takes a blank to start one. */
static size_t comment_start(const char *line, bool holds_paths) {
    size_t length = text_line_length(line);
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        quoted ^= holds_paths && line[i] == '"';
        if ((line[i] == ';' || line[i] == '#') && !quoted && (!holds_paths || i == 0 || line[i - 1] == ' '))
            return i;
    }
    return length;
}

static bool at_heading(const Reader *reader) {
    return reader->plain[reader->start] == '[';
}

/* Moves to the next line that has more than blanks and a comment. */
static bool advance(Reader *reader) {
    const char *plain = reader->plain;
    while (plain[reader->next]) {
        reader->entry.line++;
        reader->entry.line_start = reader->next;
        reader->entry.line_end = reader->next + text_line_length(plain + reader->next);
        reader->start = reader->next + strspn(plain + reader->next, " ");
        reader->next += text_line_length_with_break(plain + reader->next);
        bool holds_paths = reader->entry.section == SECTION_TOP && !at_heading(reader);
        reader->end = reader->start + comment_start(plain + reader->start, holds_paths);
        while (reader->end > reader->start && plain[reader->end - 1] == ' ')
            reader->end--;
        if (reader->end > reader->start)
            return true;
    }
    return false;
}

static bool refuse_line(const Reader *reader, const char *expected) {
    size_t length = reader->end - reader->start;
    return problem_input(reader->problem, "expected %s, not '%.*s'", expected,
                         length < 200 ? (int)length : 200, reader->plain + reader->start);
}

static char *feed_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (reader->failed)
        return nullptr;
    if (reader->unreported && at_heading(reader)) {
        snprintf(buffer, (size_t)size, "%s", PROBE);
        return buffer;
    }
    if (reader->unreported) {
        reader->failed = !refuse_line(reader, "'NAME = VALUE'");
        return nullptr;
    }
    if (!advance(reader))
        return nullptr;
    /* A long value is cut short here, and take_entry() reads it whole from the text. */
    snprintf(buffer, (size_t)size, "%.*s", (int)(reader->end - reader->start), reader->plain + reader->start);
    reader->unreported = true;
    return buffer;
}

static bool take_heading(Reader *reader, const char *section) {
    size_t closed = reader->start + 1 + strlen(section);
    if (closed + 1 != reader->end || reader->plain[closed] != ']')
        return refuse_line(reader, "a heading such as '[weights]' on a line of its own");
    char *name = trimmed(section);
    bool known = section_parse(name, &reader->entry.section, reader->problem);
    free(name);
    return known;
}

static bool check_entry(const Entries *entries, const Entry *entry, Problem *problem) {
    if (!*entry->key)
        return problem_input(problem, "a name is missing before the '='");
    if (strlen(entry->key) > AGENT_FILE_MAX_KEY_BYTES)
        return problem_input(problem, "the name is longer than the limit of %d bytes",
                             AGENT_FILE_MAX_KEY_BYTES);
    if (entry->section == SECTION_TOP && names_find(names_of_list(TOP_KEYS), entry->key) < 0 &&
        strspn(entry->value, "+-0123456789"))
        return problem_input(problem, "'%s' stands before any [section]; is the line [weights] missing?",
                             entry->key);
    if (entry->section == SECTION_TOP &&
        names_require(names_of_list(TOP_KEYS), "key", entry->key, problem) < 0)
        return problem_at(problem, "before the first [section]");
    if (entry->section != SECTION_TOP && names_find(names_of_list(TOP_KEYS), entry->key) >= 0)
        return problem_input(problem, "'%s' belongs at the top, before the first [section]", entry->key);
    if (!*entry->value)
        return problem_input(problem, "'%s' has no value", entry->key);
    if (!entries_find(entries, entry->section, entry->key) &&
        entries_count(entries, entry->section) == AGENT_FILE_MAX_KEYS)
        return problem_input(problem, "[%s] has more keys than the limit of %d", section_name(entry->section),
                             AGENT_FILE_MAX_KEYS);
    return true;
}

/* A weight's name keeps its letter case, which may matter to an external game. */
static char *key_copy(Section section, const char *key) {
    return section == SECTION_WEIGHTS ? memory_printf("%s", key) : word_lower(key);
}

static bool take_entry(Reader *reader, const char *key) {
    Entries *entries = &reader->document->entries;
    Entry entry = reader->entry;
    const Entry *earlier = entries_find(entries, entry.section, key);
    if (earlier)
        return problem_input(reader->problem, "'%s' is repeated; it is already on line %d", key,
                             earlier->line);

    entry.value_end = reader->end;
    entry.value_start = reader->start + strcspn(reader->plain + reader->start, "=:") + 1;
    while (entry.value_start < entry.value_end && reader->plain[entry.value_start] == ' ')
        entry.value_start++;
    const char *text = entry.section == SECTION_TOP ? reader->document->text : reader->plain;
    entry.value = memory_printf("%.*s", (int)(entry.value_end - entry.value_start), text + entry.value_start);
    entry.key = key_copy(entry.section, key);
    bool valid = check_entry(entries, &entry, reader->problem);
    if (valid)
        entries_add(entries, &entry);
    free(entry.key);
    free(entry.value);
    return valid;
}

static int take_line(void *context, const char *section, const char *key, const char *) {
    Reader *reader = context;
    reader->unreported = false;
    reader->failed = !(at_heading(reader) ? take_heading(reader, section) : take_entry(reader, key));
    reader->document->last_line[reader->entry.section] = reader->entry.line;
    return true;
}

bool document_init(Document *document, const char *name, const char *folder, const char *text,
                   Problem *problem) {
    *document = (Document){
        .name = memory_printf("%s", name),
        .folder = memory_printf("%s", folder),
        .text = memory_printf("%s", text),
    };
    Reader reader = {
        .document = document,
        .plain = with_plain_blanks(text),
        .entry = {.file = document->name, .folder = document->folder},
        .problem = problem,
    };
    ini_parse_stream(feed_line, &reader, take_line, &reader);
    free(reader.plain);
    return !reader.failed || entry_blame(&reader.entry, problem);
}

Document document_copy(const Document *document) {
    Document copy = *document;
    copy.name = memory_printf("%s", document->name);
    copy.folder = memory_printf("%s", document->folder);
    copy.text = memory_printf("%s", document->text);
    copy.entries = entries_copy(&document->entries);
    return copy;
}

void document_destroy(Document *document) {
    free(document->name);
    free(document->folder);
    free(document->text);
    entries_destroy(&document->entries);
}

bool document_set(Document *document, Section section, const char *key, const char *value, Problem *problem) {
    if (strpbrk(key, "\r\n;#=:[") || strpbrk(value, "\r\n;#"))
        return problem_input(problem, "'%.200s = %.200s' cannot be a line of an agent file", key, value);
    Entry entry = {
        .section = section,
        .key = key_copy(section, key),
        .value = trimmed(value),
        .file = document->name,
        .folder = document->folder,
        .changed = true,
    };
    Entry *old = entries_find(&document->entries, section, key);
    bool valid = check_entry(&document->entries, &entry, problem);
    if (valid && old) {
        free(old->value);
        old->value = memory_printf("%s", entry.value);
        old->changed = true;
    } else if (valid) {
        entries_add(&document->entries, &entry);
    }
    free(entry.key);
    free(entry.value);
    return valid;
}
