#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Entrant *hard;
    Problem problem;
    hard = hard ? hard : entrant_read(catalog_game("puzzle", &problem), "hard", &problem);
    char *text = fuzz_text(data, size);
    fuzz_play(hard->agent, text);
    free(text);
    return 0;
}
