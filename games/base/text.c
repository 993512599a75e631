#include "games/base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* How many bytes at the start are UTF-8 text. */
static size_t valid_length(char *text, size_t size) {
    size_t length = strnlen(text, size), left = length, room = 4 * length;
    char *decoded = memory_aligned(room), *end = decoded;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    iconv(decoder, &text, &left, &end, &room);
    iconv_close(decoder);
    free(decoded);
    return length - left;
}

static bool read_text(FILE *file, const char *path, char *text, Problem *problem) {
    size_t size = fread(text, 1, TEXT_MAX_BYTES + 1, file);
    if (ferror(file))
        return problem_input(problem, "%s: %s", path, strerror(errno));
    if (size > TEXT_MAX_BYTES)
        return problem_input(problem, "%s: the file is larger than the limit of %d bytes", path,
                             TEXT_MAX_BYTES);
    size_t valid = valid_length(text, size);
    if (valid < size) {
        int line = 1;
        for (size_t i = 0; i < valid; i++)
            line += text[i] == '\n';
        return problem_input(problem, "%s:%d: this is not UTF-8 text; save the file as UTF-8", path, line);
    }
    return true;
}

char *text_read_file(const char *path, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        problem_input(problem, "%s: %s", path, strerror(errno));
        return nullptr;
    }
    char *buffer = memory_zeroed(TEXT_MAX_BYTES + 2, 1), *text = nullptr;
    if (read_text(file, path, buffer, problem)) {
        size_t mark = strlen(BYTE_ORDER_MARK);
        text = memory_printf("%s", buffer + (strncmp(buffer, BYTE_ORDER_MARK, mark) == 0 ? mark : 0));
    }
    free(buffer);
    fclose(file);
    return text;
}

bool text_is_utf8(const char *text) {
    return !text[valid_length((char *)text, strlen(text))];
}

void text_mend(char *text) {
    while (*(text += valid_length(text, strlen(text))))
        *text = '?';
}

size_t text_line_length(const char *line) {
    return strcspn(line, "\r\n");
}

size_t text_line_length_with_break(const char *line) {
    size_t length = text_line_length(line);
    length += line[length] == '\r';
    return length + (line[length] == '\n');
}

void text_append(char **text, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t used = strlen(*text), room = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    *text = memory_resize(*text, used + room, 1);
    vsnprintf(*text + used, room, format, again);
    va_end(again);
    va_end(arguments);
}
