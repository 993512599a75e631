#include "games/base/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { COMPARED_LENGTH = 64, LISTED_NAMES = 12 };

Names names_of_list(const char *const *list) {
    Names names = {.first = list, .stride = sizeof(const char *)};
    while (list && list[names.count])
        names.count++;
    return names;
}

const char *names_at(Names names, size_t index) {
    return *(const char *const *)((const char *)names.first + index * names.stride);
}

int names_find(Names names, const char *typed) {
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(names_at(names, i), typed) == 0)
            return (int)i;
    return -1;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein distance. A name that contains the typed word is as near as one slip of the finger. */
static size_t distance(const char *typed, const char *name) {
    size_t length = strnlen(name, COMPARED_LENGTH), row[COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < COMPARED_LENGTH && typed[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((unsigned char)typed[i]) != tolower((unsigned char)name[j - 1]);
            size_t best = least(diagonal + differs, least(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return strlen(typed) > 2 && strcasestr(name, typed) ? least(row[length], 2) : row[length];
}

int names_require(Names names, const char *what, const char *typed, Problem *problem) {
    int found = names_find(names, typed);
    if (found >= 0)
        return found;
    if (names.count == 0) {
        problem_input(problem, "unknown %s '%.200s'; there are none", what, typed);
        return -1;
    }
    size_t nearest = 0, nearest_distance = SIZE_MAX;
    char list[512] = "";
    for (size_t i = 0; i < names.count; i++) {
        size_t apart = distance(typed, names_at(names, i)), used = strlen(list);
        if (apart < nearest_distance) {
            nearest = i;
            nearest_distance = apart;
        }
        if (names.count > 1 && names.count <= LISTED_NAMES)
            snprintf(list + used, sizeof list - used, "%s%s%s", i ? ", " : " (one of: ", names_at(names, i),
                     i + 1 == names.count ? ")" : "");
    }
    problem_input(problem, "unknown %s '%.200s'; did you mean '%s'?%s", what, typed, names_at(names, nearest),
                  list);
    return -1;
}
