#include "games/base/number.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, double *value, Problem *problem) {
    if (!*text)
        return problem_input(problem, "a number is missing");
    /* strtod alone would take hexadecimal, "nan" and "inf". The program never leaves the C numeric locale. */
    char *end = nullptr;
    *value = strtod(text, &end);
    if (*end || text[strspn(text, "0123456789+-.eE")])
        return problem_input(problem, "'%.200s' is not a number%s", text,
                             strchr(text, ',') ? " (write 1.5 and 1500, with no comma)" : "");
    if (*value > DBL_MAX || *value < -DBL_MAX)
        return problem_input(problem, "%.200s is too large", text);
    return true;
}

bool number_parse_within(const char *text, double low, double high, double *value, Problem *problem) {
    if (!number_parse(text, value, problem))
        return false;
    if (*value < low || *value > high)
        return problem_input(problem, "%.200s is out of range (%g to %g)", text, low, high);
    return true;
}

bool number_parse_whole(const char *text, int64_t low, int64_t high, int64_t *value, Problem *problem) {
    double number = 0;
    if (!number_parse(text, &number, problem))
        return false;
    if (number < (double)low || number > (double)high)
        return problem_input(problem, "%.200s is out of range (%" PRId64 " to %" PRId64 ")", text, low, high);
    *value = (int64_t)number;
    if ((double)*value != number)
        return problem_input(problem, "%.200s is not a whole number", text);
    return true;
}
