/* Writes a changed agent file as a copy of its own text. */
#include <stdlib.h>
#include <string.h>

#include "agents/file/paths.h"
#include "agents/file/presets.h"
#include "agents/file/private.h"
#include "games/base/memory.h"
#include "games/base/text.h"

static const char HISTORY[] = "; History, newest first. Each note describes the file as it was then.";

typedef struct {
    const AgentFile *file;
    char *folder; /* of the output; nullptr if it has none, and paths must be absolute */

    const Entries *wanted; /* what the output must say */
    bool *written;         /* for each of those */

    char *line_break;
    char *text;
} Writer;

static bool replaces_a_base(const AgentFile *file, const char *output_path) {
    char *output = realpath(output_path, nullptr);
    bool replaces = false;
    for (const AgentFile *base = file->base; base && output; base = base->base)
        replaces |= base->real_path && strcmp(base->real_path, output) == 0;
    free(output);
    return replaces;
}

static char *first_line_break(const char *text) {
    size_t length = text_line_length(text), break_length = text_line_length_with_break(text) - length;
    return break_length ? memory_printf("%.*s", (int)break_length, text + length) : memory_printf("\n");
}

static void write_note(Writer *writer, const char *note) {
    char *mended = memory_printf("%s", note);
    text_mend(mended);
    for (const char *line = mended; *line; line += text_line_length_with_break(line))
        text_append(&writer->text, "; %c %.*s%s", line == mended ? '*' : ' ', (int)text_line_length(line),
                    line, writer->line_break);
    free(mended);
}

/* Returns how many lines of the file's text it has stood in for: the heading of an earlier history. */
static int write_history(Writer *writer, const char *header_comment) {
    const AgentFile *file = writer->file;
    text_append(&writer->text, "%s%s", HISTORY, writer->line_break);
    write_note(writer, header_comment);
    if (strncmp(file->document.text, HISTORY, strlen(HISTORY)) == 0 &&
        text_line_length(file->document.text) == strlen(HISTORY))
        return 1;
    char *origin =
        memory_printf("Copied from %s. Any comments below were written for that.", file->document.name);
    write_note(writer, origin);
    free(origin);
    text_append(&writer->text, "%s", writer->line_break);
    return 0;
}

static char *moved_base(const Writer *writer, const Entry *extends) {
    const char *value = extends->value;
    char *name = path_unquote(&value, ""), *path = path_move(name, extends->folder, writer->folder);
    char *moved = path_quote(preset_text(writer->file->game_name, name) ? name : path);
    free(path);
    free(name);
    return moved;
}

/* What to write in place of the value as it was typed, or nullptr to keep that. */
static char *new_value(const Writer *writer, const Entry *entry) {
    bool moved = !writer->folder || strcmp(writer->folder, entry->folder) != 0;
    if (moved && entry_is(entry, SECTION_TOP, "extends"))
        return moved_base(writer, entry);
    if (moved && entry_is(entry, SECTION_TOP, "evaluators"))
        return path_move_list(entry->value, entry->folder, writer->folder);
    return entry->changed ? memory_printf("%s", entry->value) : nullptr;
}

/* Writes a wanted entry, in its own line of the text if it has one, and without the line break. */
static void write_entry(Writer *writer, const Entry *entry) {
    const Document *document = &writer->file->document;
    const Entry *own = entries_find(&document->entries, entry->section, entry->key);
    char *value = new_value(writer, entry);
    if (!own || own->line == 0)
        text_append(&writer->text, "%s = %s", entry->key, value ? value : entry->value);
    else if (!value)
        text_append(&writer->text, "%.*s", (int)(own->line_end - own->line_start),
                    document->text + own->line_start);
    else
        text_append(&writer->text, "%.*s%s%.*s", (int)(own->value_start - own->line_start),
                    document->text + own->line_start, value, (int)(own->line_end - own->value_end),
                    document->text + own->value_end);
    free(value);
    writer->written[entry - writer->wanted->items] = true;
}

/* An `off` for a rule that nothing else defines would not be read back. */
static bool is_pending(const Writer *writer, const Entry *entry) {
    bool void_removal = section_holds_rules(entry->section) && entry_is_off(entry) &&
                        !entries_find(agent_file_inherited(writer->file), entry->section, entry->key);
    return !writer->written[entry - writer->wanted->items] && !void_removal;
}

/* Writes the section's pending entries among the first `count` that are wanted. */
static void write_pending(Writer *writer, Section section, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = &writer->wanted->items[i];
        if (entry->section == section && is_pending(writer, entry)) {
            write_entry(writer, entry);
            text_append(&writer->text, "%s", writer->line_break);
        }
    }
}

static void write_line(Writer *writer, const char *line, const Entry *own) {
    size_t length = text_line_length(line), break_length = text_line_length_with_break(line) - length;
    if (own) {
        const Entry *entry = entries_find(writer->wanted, own->section, own->key);
        if (!entry || !is_pending(writer, entry))
            return;
        if (section_holds_rules(entry->section))
            write_pending(writer, entry->section, (size_t)(entry - writer->wanted->items));
        write_entry(writer, entry);
    } else {
        text_append(&writer->text, "%.*s", (int)length, line);
    }
    text_append(&writer->text, "%.*s%s", (int)break_length, line + length,
                break_length ? "" : writer->line_break);
}

static void write_text(Writer *writer, int skipped_lines) {
    const Document *document = &writer->file->document;
    const char *line = document->text;
    size_t next = 0; /* the entries of the text stand in the order of their lines */
    for (int number = 1; *line; number++, line += text_line_length_with_break(line)) {
        bool has_entry = next < document->entries.count && document->entries.items[next].line == number;
        if (number > skipped_lines)
            write_line(writer, line, has_entry ? &document->entries.items[next++] : nullptr);
        for (Section section = SECTION_TOP; section < SECTION_COUNT; section++)
            if (document->last_line[section] == number)
                write_pending(writer, section, writer->wanted->count);
    }
}

static void write_new_sections(Writer *writer) {
    for (size_t i = 0; i < writer->wanted->count; i++) {
        const Entry *entry = &writer->wanted->items[i];
        if (!is_pending(writer, entry))
            continue;
        text_append(&writer->text, "%s[%s]%s", writer->line_break, section_name(entry->section),
                    writer->line_break);
        write_pending(writer, entry->section, writer->wanted->count);
    }
}

char *agent_file_rewrite(const AgentFile *file, const char *output_path, const char *header_comment) {
    /* An output that replaces one of its own bases cannot extend it, and must say everything itself. */
    const Entries *wanted = replaces_a_base(file, output_path) ? &file->entries : &file->document.entries;
    Writer writer = {
        .file = file,
        .folder = path_folder(output_path),
        .wanted = wanted,
        .written = memory_zeroed(wanted->count, sizeof(bool)),
        .line_break = first_line_break(file->document.text),
        .text = memory_printf("%s", ""),
    };
    write_text(&writer, write_history(&writer, header_comment));
    write_new_sections(&writer);
    free(writer.line_break);
    free(writer.written);
    free(writer.folder);
    return writer.text;
}
