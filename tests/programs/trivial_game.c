/* The least that an external game can do, for measuring the relay: the seed decides who wins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main() {
    char *line = nullptr;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        const char *seed = strstr(line, "\"seed\":");
        if (!seed)
            puts("{\"seats\": 2}");
        else
            puts(strtol(strchr(seed, ':') + 1, nullptr, 10) % 3 ? "{\"scores\": [1, 0]}"
                                                                : "{\"scores\": [0, 1]}");
        fflush(stdout);
    }
    free(line);
    return 0;
}
