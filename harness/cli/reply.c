#include "harness/cli/reply.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/output/table.h"
#include "harness/print/print.h"

void reply_print(const Arguments *arguments, json_t *result,
                 void (*print)(const Arguments *, const json_t *)) {
    if (arguments_text(arguments, "json"))
        json_print(result);
    else
        print(arguments, result);
    json_decref(result);
}

static void print_run(const Arguments *arguments, const json_t *summary) {
    int64_t run = json_whole_at(summary, "run");
    print_summary(summary);
    const char *status = json_text_at(summary, "status");
    if (json_object_get(summary, "people"))
        reply_suggest(arguments, "replay %" PRId64 ":%" PRId64, run, json_whole_at(summary, "matches") - 1);
    else if (strcmp(status, "interrupted") == 0 || strcmp(status, "failed") == 0)
        reply_suggest(arguments, "resume %" PRId64, run);
    else
        reply_suggest(arguments, "plot %" PRId64 " -o run%" PRId64 ".svg", run, run);
}

void reply_summary(const Arguments *arguments, json_t *summary) {
    reply_print(arguments, summary, print_run);
}

void reply_suggest(const Arguments *arguments, const char *format, ...) {
    va_list words;
    va_start(words, format);
    char *command = memory_vprintf(format, words);
    va_end(words);
    char *database = reply_database_words(arguments);
    table_say("Next: kumite %s%s", command, database);
    free(database);
    free(command);
}

char *reply_database_words(const Arguments *arguments) {
    const char *database = arguments_text(arguments, "db");
    char *quoted = database ? arguments_quote(database) : nullptr;
    char *words = memory_printf("%s%s", quoted ? " --db " : "", quoted ? quoted : "");
    free(quoted);
    return words;
}
