#include "games/base/names.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "games/base/bounds.h"

enum { COMPARED_LENGTH = 64, SHORT_LIST = 12, LONGEST_LIST = 24 };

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

static bool is_same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or exchanged with a neighbour. */
static size_t count_slips(const char *typed, const char *name) {
    size_t rows = strnlen(typed, COMPARED_LENGTH), columns = strnlen(name, COMPARED_LENGTH);
    int slips[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1]; /* between the first i and the first j letters */
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = (int)(i + j);
                continue;
            }
            int best = least(slips[i - 1][j - 1] + !is_same_letter(typed[i - 1], name[j - 1]),
                             least(slips[i - 1][j], slips[i][j - 1]) + 1);
            bool exchanged = i > 1 && j > 1 && is_same_letter(typed[i - 1], name[j - 2]) &&
                             is_same_letter(typed[i - 2], name[j - 1]);
            slips[i][j] = exchanged ? least(best, slips[i - 2][j - 2] + 1) : best;
        }
    return (size_t)slips[rows][columns];
}

/* SIZE_MAX, unless about two letters in three are right or the name contains the typed word. The dashes
   before a flag make no two names alike. */
static size_t distance(const char *typed, const char *name) {
    typed += strspn(typed, "-");
    name += strspn(name, "-");
    size_t slips = count_slips(typed, name);
    if (strlen(typed) > 2 && strcasestr(name, typed))
        return least(slips, 2);
    return slips <= (most(strlen(typed), strlen(name)) + 1) / 3 ? slips : SIZE_MAX;
}

static const char *find_nearest(Names names, const char *typed) {
    const char *nearest = nullptr;
    for (size_t i = 0, nearest_distance = SIZE_MAX; i < names.count; i++) {
        size_t apart = distance(typed, names_at(names, i));
        if (apart < nearest_distance) {
            nearest = names_at(names, i);
            nearest_distance = apart;
        }
    }
    return nearest;
}

static void add_list(Names names, Problem *problem) {
    for (size_t i = 0; i < least(names.count, LONGEST_LIST); i++)
        problem_add(problem, "%s%s", i ? ", " : " (one of: ", names_at(names, i));
    if (names.count > LONGEST_LIST)
        problem_add(problem, " and %zu more", names.count - LONGEST_LIST);
    problem_add(problem, ")");
}

int names_require(Names names, const char *what, const char *typed, Problem *problem) {
    int found = names_find(names, typed);
    if (found >= 0)
        return found;
    const char *nearest = find_nearest(names, typed);
    problem_input(problem, "unknown %s '%.200s'", what, typed);
    if (nearest)
        problem_add(problem, "; did you mean '%s'?", nearest);
    if (names.count == 0)
        problem_add(problem, "; there are none");
    else if (!nearest || (names.count > 1 && names.count <= SHORT_LIST))
        add_list(names, problem);
    return -1;
}
