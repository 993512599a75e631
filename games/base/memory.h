/* Allocation outside matches. Every size is bounded by a stated limit, so running out of memory is not an
   input error: these functions abort with a message and never return NULL. Release with free(). */
#ifndef KUMITE_MEMORY_H
#define KUMITE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#include "games/base/compiler.h"

enum { MEMORY_ALIGNMENT = 64 };

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);

/* Not zeroed, so that pages that are never used cost nothing. Starts on a cache line. */
__attribute__((returns_nonnull)) void *memory_aligned(size_t size);

__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

/* A new string, as sprintf would write it. */
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *memory_printf(const char *format, ...);
__attribute__((returns_nonnull)) char *memory_vprintf(const char *format, va_list arguments);

/* A new copy of a string, or NULL for NULL. */
static inline char *memory_copy_text(const char *text) {
    return text ? memory_printf("%s", text) : NULL;
}

/* Rounds a size up to whole cache lines. */
static inline size_t memory_round(size_t size) {
    return (size + MEMORY_ALIGNMENT - 1) / MEMORY_ALIGNMENT * MEMORY_ALIGNMENT;
}

#endif
