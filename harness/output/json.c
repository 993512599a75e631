#include "harness/output/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Fifteen digits show a decimal as it was typed; seventeen would show the noise of its binary form. */
#define PRECISION JSON_REAL_PRECISION(DBL_DIG)

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_of_float(float value) {
    /* Sizes that are usual go far quicker without text. Up to 1e22, powers of ten are exact. */
    double power = 1;
    for (int decimals = 0; decimals <= 22 && fabsf(value) < 1e6F; decimals++) {
        double decimal = rint(value * power) / power;
        if ((float)decimal == value)
            return json_real(decimal);
        power *= 10;
    }
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, nullptr) == value)
            break;
    }
    return json_figure(strtod(text, nullptr));
}

json_t *json_of_weights(const Agent *agent) {
    json_t *weights = json_object();
    for (const Term *term = agent->features; term != agent->features + agent->feature_count; term++)
        if (term->weighted)
            json_object_set_new(weights, term->name,
                                game_is_external(agent->game->name) ? json_real(term->weight)
                                                                    : json_of_float((float)term->weight));
    return weights;
}

double json_figure_at(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

double json_figure_end(const json_t *object, const char *key, const char *suffix) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", key, suffix);
    return json_figure_at(object, name);
}

int64_t json_whole_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

char *json_into_text(json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT | PRECISION);
    json_decref(json);
    return text;
}

json_t *json_from_text(char *text, Problem *problem) {
    if (!text)
        return nullptr;
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    free(text);
    if (!json)
        problem_failed(problem, "the database is damaged: %s", error.text);
    return json;
}

void json_print(const json_t *json) {
    json_dumpf(json, stdout, JSON_INDENT(2) | PRECISION);
    putchar('\n');
}
