#!/bin/sh
# Prints the C source of the table in embedded.h, for the files that are named.
set -eu
echo '#include "games/base/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file in "$@"; do
    printf '{"%s", (const char *)(const unsigned char[]){\n#embed "%s" suffix(,)\n0}},\n' "$file" "$file"
done
echo '};'
echo "const size_t embedded_file_count = $#;"
