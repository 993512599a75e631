#include "games/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block) {
    if (!block) {
        fputs("kumite: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *memory_aligned(size_t size) {
    return checked(aligned_alloc(MEMORY_ALIGNMENT, memory_round(size ? size : 1)));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size));
}

char *memory_vprintf(const char *format, va_list arguments) {
    char *text = nullptr;
    return checked(vasprintf(&text, format, arguments) < 0 ? nullptr : text);
}

char *memory_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = memory_vprintf(format, arguments);
    va_end(arguments);
    return text;
}
