#include "harness/summary/endings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"

void endings_add(Endings *endings, const StoredMatch *match) {
    EndingCount *count = endings->counts;
    while (count->name && strcmp(count->name, match->ending) != 0)
        count++;
    if (!count->name && count != &endings->counts[ENDINGS_MAX_NAMED])
        count->name = memory_printf("%s", match->ending);
    count->games++;
    count->timed_games += match->ticks >= 0;
    count->ticks += match->ticks >= 0 ? (double)match->ticks : 0;
}

static int by_games(const void *a, const void *b) {
    const EndingCount *first = a, *second = b;
    int order = (first->games < second->games) - (first->games > second->games);
    return order || !first->games ? order : strcmp(first->name, second->name);
}

json_t *endings_describe(const Endings *endings) {
    Endings sorted = *endings;
    qsort(sorted.counts, ENDINGS_MAX_NAMED, sizeof *sorted.counts, by_games);
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(sorted.counts) && sorted.counts[i].games; i++) {
        const EndingCount *count = &sorted.counts[i];
        if (count->name)
            text_mend(count->name); /* a plugin's text could be anything */
        double ticks = count->timed_games ? count->ticks / (double)count->timed_games : NAN;
        json_array_append_new(list, json_pack("{ss?sIso}", "ending", count->name, "games",
                                              (json_int_t)count->games, "mean_ticks", json_figure(ticks)));
    }
    return list;
}

void endings_destroy(Endings *endings) {
    for (size_t i = 0; i < ENDINGS_MAX_NAMED; i++)
        free(endings->counts[i].name);
}
