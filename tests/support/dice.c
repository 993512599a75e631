#include "tests/support/dice.h"

#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"

void dice_set_out() {
    command_output("cp \"${KUMITE%%/*}/tests/dice.so\" .");
    scratch_write("keen.ini", "[weights]\npips = 1\nplace = 0.25\n");
    scratch_write(
        "idle.ini",
        "# Takes what lies near.\r\nextends = keen.ini\r\n[weights]\r\nplace = 2 ; far too much\r\n");
}

void dice_copy_sample(int version) {
    command_output("cp '%s/tests/data/format-%d.db' kumite.db && chmod u+w kumite.db", scratch_home(),
                   version);
}
