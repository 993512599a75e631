#include "tests/support/mock_game.h"

#include <stdlib.h>
#include <unistd.h>

#include "games/base/memory.h"
#include "tests/support/scratch_folder.h"

void mock_game_write(const char *greeting, const char *per_match) {
    char *script = memory_printf("once() { mkdir once 2> /dev/null; }\n"
                                 "win() { echo '{\"scores\": [1, 0]}'; }\n"
                                 "echo $$ >> children\n"
                                 "read -r opening\n"
                                 "cat << END\n%s\nEND\n"
                                 "while read -r line; do\n"
                                 "    seed=${line#*:}; seed=${seed%%%%,*}\n"
                                 "    %s\n"
                                 "done\n",
                                 greeting, per_match);
    scratch_write("game.sh", script);
    free(script);
    rmdir("once");
    unlink("children");
    scratch_write("a.ini", "[weights]\nPower = 40\nluck = 0.1\n");
    scratch_write("b.ini", "[weights]\nPower = -2.5\n");
}
