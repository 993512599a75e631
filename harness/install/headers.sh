#!/bin/sh
# Copies the public headers into the folder that is named: those of games/, and evaluator.h, among the
# dependencies on standard input. Each is wrapped, so that C++ gives its functions their C names.
set -eu
rm -rf "$1"
grep -oE '(games/[a-z_/]+|evaluators/evaluator)\.h' | sort -u | while read -r header; do
    mkdir -p "$1/$(dirname "$header")"
    {
        printf '#ifdef __cplusplus\nextern "C" {\n#endif\n\n'
        cat "$header"
        printf '\n#ifdef __cplusplus\n}\n#endif\n'
    } > "$1/$header"
done
test -f "$1/games/game.h"
