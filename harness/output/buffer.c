#include "harness/output/buffer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/base/memory.h"

enum { LEAST_ROOM = 512, NUMBER_SIZE = 32 };

/* Between these, %g uses no exponent, and every power of ten that add_plain() needs is exact. */
static constexpr double LEAST_PLAIN = 1e-4;
static constexpr double MOST_PLAIN = 1e15;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t size) {
    if (buffer->size + size >= buffer->room) {
        buffer->room = 2 * (buffer->size + size) + LEAST_ROOM;
        buffer->text = memory_resize(buffer->text, buffer->room, 1);
    }
    *(char *)mempcpy(buffer->text + buffer->size, bytes, size) = '\0';
    buffer->size += size;
}

/* Adds value / 10^decimals. */
static void add_decimal(Buffer *buffer, int64_t value, int decimals) {
    char text[NUMBER_SIZE], *end = text + sizeof text, *start = end;
    uint64_t digits = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + digits % 10);
        if (--decimals == 0)
            *--start = '.';
    } while ((digits /= 10) || decimals >= 0);
    if (value < 0)
        *--start = '-';
    buffer_add_bytes(buffer, start, (size_t)(end - start));
}

void buffer_add_whole(Buffer *buffer, int64_t value) {
    add_decimal(buffer, value, 0);
}

/* With 17 digits, given the power of ten that makes them whole. fma() gives what the product has lost. */
static void add_every_digit(Buffer *buffer, double value, double power, int decimals) {
    double product = value * power;
    int64_t digits = (int64_t)product + llrint(fma(value, power, -product));
    for (; digits % 10 == 0 && decimals > 0; decimals--)
        digits /= 10;
    add_decimal(buffer, digits, decimals);
}

/* For a number that needs no exponent. printf() and strtod() would take ten times as long. */
static void add_plain(Buffer *buffer, double value) {
    double power = 1;
    int decimals = 0;
    for (; fabs(value * power) < MOST_PLAIN; decimals++) {
        /* Both sides of the division are exact, so it rounds just as reading the decimal would. */
        double scaled = rint(value * power);
        if (scaled / power == value) {
            add_decimal(buffer, (int64_t)scaled, decimals);
            return;
        }
        power *= 10;
    }
    add_every_digit(buffer, value, 10 * power, decimals + 1);
}

void buffer_add_number(Buffer *buffer, double value) {
    bool is_whole_millionths = rint(value * 1e6) / 1e6 == value;
    if (fabs(value) < MOST_PLAIN && (fabs(value) >= LEAST_PLAIN || is_whole_millionths)) {
        add_plain(buffer, value);
        return;
    }
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*g", DBL_DIG, value);
    if (strtod(text, nullptr) != value)
        snprintf(text, sizeof text, "%.*g", DBL_DECIMAL_DIG, value);
    buffer_add(buffer, text);
}

void buffer_add_json_string(Buffer *buffer, const char *text) {
    buffer_add(buffer, "\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        buffer_add_bytes(buffer, text, plain);
        text += plain;
        if (!*text)
            break;
        char escape[NUMBER_SIZE];
        snprintf(escape, sizeof escape, *text < ' ' ? "\\u%04x" : "\\%c", *text);
        buffer_add(buffer, escape);
        text++;
    }
    buffer_add(buffer, "\"");
}
