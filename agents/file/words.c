#include "agents/file/words.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "games/base/memory.h"
#include "games/base/number.h"
#include "games/base/text.h"

static size_t sign_length(const char *at) {
    if (*at == ':')
        return 1;
    return strncmp(at, "..", 2) == 0 ? strspn(at, ".") : strspn(at, "<>=!");
}

static size_t word_length(const char *at) {
    size_t length = sign_length(at);
    if (length == 0)
        while (at[length] && at[length] != ' ' && sign_length(at + length) == 0)
            length++;
    return length;
}

void words_init(Words *words, const char *value) {
    char *end = memory_zeroed(2 * strlen(value) + 1, 1);
    *words = (Words){.all = end, .next = end};
    while (*(value += strspn(value, " "))) {
        size_t length = word_length(value);
        memcpy(end, value, length);
        end += length + 1;
        value += length;
    }
}

void words_destroy(Words *words) {
    free(words->all);
}

const char *words_take(Words *words) {
    const char *word = words->next;
    if (*word)
        words->next += strlen(word) + 1;
    return word;
}

bool words_accept(Words *words, const char *word) {
    return strcasecmp(words->next, word) == 0 && *words_take(words);
}

static bool joins_neighbours(const char *word) {
    return strcmp(word, ":") == 0 || strcmp(word, "..") == 0;
}

char *words_tidy(const char *value) {
    Words words;
    words_init(&words, value);
    char *tidy = memory_printf("%s", "");
    while (*words.next) {
        const char *word = words_take(&words);
        double number = 0;
        Problem not_a_number;
        char *spelled =
            number_parse(word, &number, &not_a_number) ? word_of_number(number, false) : word_lower(word);
        bool spaced = *words.next && !joins_neighbours(word) && !joins_neighbours(words.next);
        text_append(&tidy, "%s%s", spelled, spaced ? " " : "");
        free(spelled);
    }
    words_destroy(&words);
    return tidy;
}

char *word_lower(const char *word) {
    char *lower = memory_printf("%s", word);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

char *word_of_number(double number, bool as_float) {
    char text[32] = "0";
    double read = 0;
    for (int digits = 1;
         digits <= DBL_DECIMAL_DIG && (as_float ? (float)read != (float)number : read != number); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        read = strtod(text, nullptr);
    }
    bool short_whole = strstr(text, "e+") && read > -1e15 && read < 1e15; /* 1000, and not 1e+03 */
    return short_whole ? memory_printf("%.0f", read) : memory_printf("%s", text);
}
