#!/bin/sh
# Prints the C source of the table in embedded.h, for the files that are named.
set -eu
echo '#include "games/base/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file in "$@"; do
    echo "{\"$file\", \"\""
    od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/"&"/'
    echo '},'
done
echo '};'
echo "const size_t embedded_file_count = $#;"
