#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *rule = fuzz_text(data, size),
         *text = memory_printf("[gambits]\nrule = %.*s", (int)strcspn(rule, "\n"), rule);
    fuzz_agent(text);
    free(text);
    free(rule);
    return 0;
}
