#include "harness/print/phrase.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/output/json.h"

/* Larger points get an exponent, or their digits would not fit in a phrase. */
static constexpr double MOST_SPELLED_OUT = 1e15;

static Phrase phrase_of(const char *before, double value, Style style) {
    /* Rounding must not turn "nearly always" into "always". */
    bool near_end = (value > 0.999 && value < 1) || (value > 0 && value < 0.001);
    Phrase phrase;
    if (style == STYLE_PERCENT)
        snprintf(phrase.text, sizeof phrase.text, "%s%.*f%%", before, near_end ? 2 : 1,
                 100 * (near_end ? fmin(fmax(value, 0.0001), 0.9999) : value));
    else if (style == STYLE_ELO)
        snprintf(phrase.text, sizeof phrase.text, "%s%+.0f", before, round(value) + 0.0);
    else
        snprintf(phrase.text, sizeof phrase.text,
                 fabs(value) >= 100 && fabs(value) < MOST_SPELLED_OUT ? "%s%.1f" : "%s%.4g", before, value);
    return phrase;
}

Phrase phrase_number(double value, Style style) {
    return phrase_of("", value, style);
}

Phrase phrase_value(const json_t *object, const char *key, Style style) {
    double value = json_figure_at(object, key), low = json_figure_end(object, key, "_lo"),
           high = json_figure_end(object, key, "_hi");
    return isfinite(value)  ? phrase_of("", value, style)
           : isfinite(low)  ? phrase_of("at least ", low, style)
           : isfinite(high) ? phrase_of("at most ", high, style)
                            : (Phrase){"-"};
}

Phrase phrase_interval(const json_t *object, const char *key, Style style) {
    double low = json_figure_end(object, key, "_lo"), high = json_figure_end(object, key, "_hi");
    Phrase phrase = {""};
    if (isfinite(low) && isfinite(high))
        snprintf(phrase.text, sizeof phrase.text, "%.24s to %.24s", phrase_of("", low, style).text,
                 phrase_of("", high, style).text);
    return phrase;
}

Phrase phrase_estimate(const json_t *object, const char *key, Style style) {
    Phrase value = phrase_value(object, key, style), interval = phrase_interval(object, key, style), both;
    snprintf(both.text, sizeof both.text, "%.36s (%.52s)", value.text, interval.text);
    return interval.text[0] ? both : value;
}

Phrase phrase_setting(const json_t *value) {
    Phrase phrase;
    if (json_is_string(value))
        snprintf(phrase.text, sizeof phrase.text, "%s", json_string_value(value));
    else
        snprintf(phrase.text, sizeof phrase.text, "%.12g", json_number_value(value));
    text_mend(phrase.text); /* a long label may have been cut within a character */
    return phrase;
}

char *phrase_settings(json_t *values) {
    char *text = memory_printf("%s", "");
    for (void *item = json_object_iter(values); item; item = json_object_iter_next(values, item))
        text_append(&text, "%s%s = %s", *text ? ", " : "", json_object_iter_key(item),
                    phrase_setting(json_object_iter_value(item)).text);
    return text;
}

Phrase phrase_count(int64_t count, const char *noun) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
    return phrase;
}

char *phrase_title(const json_t *summary) {
    const json_t *set = json_object_get(summary, "set");
    char *text = memory_printf("%s %s", json_text_at(summary, "command"), json_text_at(summary, "game"));
    for (size_t i = 0; i < json_array_size(set); i++)
        text_append(&text, " %s%s%s", i == 0 ? "(" : "", json_string_value(json_array_get(set, i)),
                    i + 1 == json_array_size(set) ? ")" : "");
    return text;
}

Phrase phrase_facts(const json_t *summary) {
    bool done = strcmp(json_text_at(summary, "status"), "done") == 0;
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.32s, seed %" PRId64 "%s%s",
             phrase_count(json_whole_at(summary, "matches"), "game").text, json_whole_at(summary, "seed"),
             done ? "" : ", ", done ? "" : json_text_at(summary, "status"));
    return phrase;
}

void phrase_add_cells(Table *table, const json_t *object, const char *key, Style style) {
    table_cell(table, "%s", phrase_value(object, key, style).text);
    table_cell(table, "%s", phrase_interval(object, key, style).text);
}

void phrase_add_record(Table *table, const json_t *object) {
    table_cell(table, "%" PRId64 "-%" PRId64 "-%" PRId64, json_whole_at(object, "wins"),
               json_whole_at(object, "draws"), json_whole_at(object, "losses"));
    phrase_add_cells(table, object, "score", STYLE_PERCENT);
}
