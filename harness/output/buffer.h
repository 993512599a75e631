/* Text that is built piece by piece, where printf or jansson would be too slow. */
#ifndef KUMITE_BUFFER_H
#define KUMITE_BUFFER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Start from all zeros, and free `text` at the end. Each addition leaves it terminated. */
typedef struct {
    char *text;
    size_t size, room;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t size);

static inline void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_whole(Buffer *buffer, int64_t value);

/* A finite number that reads back exactly: 40 and 0.1, not 40.0 and 0.10000000000000001. */
void buffer_add_number(Buffer *buffer, double value);

/* UTF-8 text, in quotes and escaped. */
void buffer_add_json_string(Buffer *buffer, const char *text);

#endif
