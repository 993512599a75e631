#include "harness/print/remarks.h"

#include "harness/output/json.h"
#include "harness/output/table.h"

static const char ASK_FOR_HASH[] = "If the game ignores its seed, the intervals mean nothing; have it give a "
                                   "\"hash\", so that kumite can tell.";

static size_t count_with(const json_t *pairings, const char *flag) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(pairings); i++)
        count += json_is_true(json_object_get(json_array_get(pairings, i), flag));
    return count;
}

/* Returns whether it said anything, as does the next. */
static bool warn_of_pairings(const json_t *pairings) {
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        const char *b = json_text_at(pairing, "b");
        if (json_is_true(json_object_get(pairing, "seed_has_no_effect")))
            table_say("Warning: the seed has no effect on the games of %s%s%s. They only repeat, so there is "
                      "no interval.",
                      json_text_at(pairing, "a"), *b ? " and " : "", b);
    }
    size_t alike = count_with(pairings, "seed_may_have_no_effect");
    if (alike)
        table_say("Warning: in %zu of the pairings, every seed gave the same result. %s", alike,
                  ASK_FOR_HASH);
    return alike || count_with(pairings, "seed_has_no_effect");
}

static bool warn_of_points(const json_t *points) {
    size_t repeating = count_with(points, "seed_has_no_effect"),
           alike = count_with(points, "seed_may_have_no_effect");
    if (repeating)
        table_say("Warning: at %zu of the points the seed has no effect. Their games only repeat, so they "
                  "have no interval.",
                  repeating);
    if (alike)
        table_say("Warning: at %zu of the points, every seed gave the same result. %s", alike, ASK_FOR_HASH);
    return repeating || alike;
}

void print_remarks(const json_t *summary) {
    bool warned = warn_of_points(json_object_get(summary, "points"));
    warned |= warn_of_pairings(json_object_get(summary, "pairings"));
    const json_t *notes = json_object_get(summary, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        table_say("%s", json_string_value(json_array_get(notes, i)));
    if (warned || json_array_size(notes))
        table_gap();
}
