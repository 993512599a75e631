#include "games/puzzle/block.h"

#include <stdio.h>

const char *const target_names[TARGETS + 1] = {"multiple 3", "multiple 4", "multiple 5",    "multiple 6",
                                               "multiple 7", "prime",      "between 10 15", "at-least 20"};

static bool is_prime(uint32_t number) {
    for (uint32_t factor = 2; factor * factor <= number; factor++)
        if (number % factor == 0)
            return false;
    return number > 1;
}

bool target_is_met(Target target, uint32_t result) {
    switch (target) {
    case TARGET_PRIME:
        return is_prime(result);
    case TARGET_BETWEEN_10_15:
        return result >= 10 && result <= 15;
    case TARGET_AT_LEAST_20:
        return result >= 20;
    default:
        return result > 0 && result % (3 + target - TARGET_MULTIPLE_3) == 0;
    }
}

void block_name(uint32_t block, char name[3]) {
    if (block_is_number(block))
        snprintf(name, 3, "%u", block % 100);
    else
        snprintf(name, 3, "%c", block == BLOCK_NONE ? '.' : BLOCK_SIGNS[block - BLOCK_ADD]);
}
