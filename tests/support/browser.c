#include "tests/support/browser.h"

#include <unistd.h>

#include "tests/support/command.h"
#include "tests/support/scratch_folder.h"

/* The answer comes back in the title, with every character that HTML would escape encoded. */
static const char ANSWER[] =
    "\n})(); } catch (error) { answer = `${error}`; }\n"
    "document.title = 'ANSWER ' + btoa(unescape(encodeURIComponent(answer))) + ' END'; }</script>";

const char *browser_run(const char *path, const char *script) {
    command_require("chromium");
    scratch_write("start.js", "<script>{ let answer; try { answer = (() => {\n");
    scratch_write("script.js", script);
    scratch_write("end.js", ANSWER);
    return command_output(
        "cat '%s' start.js script.js end.js > opened.html && HOME=$PWD chromium --headless --disable-gpu "
        "--disable-quic "
        "--no-first-run --disable-background-networking --disable-component-update --disable-sync "
        "--user-data-dir=profile --window-size=1200,700 %s --dump-dom \"file://$PWD/opened.html\" > dom && "
        "sed -n 's/.*<title>ANSWER \\(.*\\) END<.*/\\1/p' dom | base64 -d",
        path, geteuid() == 0 ? "--no-sandbox" : "");
}
