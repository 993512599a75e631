/* Looks up a name that the user typed, in any letter case, and suggests one after a slip of the finger. */
#ifndef KUMITE_NAMES_H
#define KUMITE_NAMES_H

#include <stddef.h>

#include "games/base/problem.h"

/* A view of the names in an array of strings or of structs. */
typedef struct {
    const char *const *first;
    size_t stride, count;
} Names;

/* The `name` member of each of `count` structs. */
#define NAMES_OF(array, count) ((Names){&(array)->name, sizeof *(array), (count)})

/* A list of strings that ends with nullptr. */
Names names_of_list(const char *const *list);

const char *names_at(Names names, size_t index);

/* The index of `typed`, or -1. */
int names_find(Names names, const char *typed);

/* The index of `typed`, or -1 and "unknown WHAT 'typed'", with a name that is like it or a list of them. */
int names_require(Names names, const char *what, const char *typed, Problem *problem);

#endif
