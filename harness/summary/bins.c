#include "harness/summary/bins.h"

#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"

typedef struct {
    size_t point;
    json_t *value;
    double position; /* the number, or the label's place in its list */
} Member;

static int by_position(const void *a, const void *b) {
    double first = ((const Member *)a)->position, second = ((const Member *)b)->position;
    return (first > second) - (first < second);
}

static Member *sorted_members(const json_t *factor, const json_t *points) {
    const json_t *labels = json_object_get(factor, "labels");
    Member *members = memory_zeroed(json_array_size(points), sizeof *members);
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *value = json_object_get(json_object_get(json_array_get(points, i), "values"),
                                        json_text_at(factor, "name"));
        members[i] = (Member){.point = i, .value = value, .position = json_number_value(value)};
        for (size_t label = 0; label < json_array_size(labels); label++)
            if (json_equal(json_array_get(labels, label), value))
                members[i].position = (double)label;
    }
    qsort(members, json_array_size(points), sizeof *members, by_position);
    return members;
}

/* To no more digits than the bin's width deserves. */
static json_t *middle_of(const Member *first, const Member *last) {
    if (first->position == last->position)
        return json_incref(first->value);
    double scale = pow(10, 1 - floor(log10(last->position - first->position)));
    return json_real(round((first->position + last->position) / 2 * scale) / scale + 0.0);
}

Bins bins_of(const json_t *factor, const json_t *points, size_t most) {
    size_t count = json_array_size(points), distinct = count > 0;
    Member *members = sorted_members(factor, points);
    for (size_t i = 1; i < count; i++)
        distinct += members[i].position != members[i - 1].position;
    Bins bins = {.count = distinct <= most || json_object_get(factor, "labels") ? distinct : most,
                 .of_point = memory_zeroed(count, sizeof(size_t)),
                 .values = json_array()};
    for (size_t i = 0, first = 0, rank = 0; i < count; i++) {
        size_t bin = bins.of_point[members[i].point] = rank * bins.count / distinct;
        rank += i + 1 == count || members[i + 1].position != members[i].position;
        if (rank * bins.count / distinct > bin) {
            json_array_append_new(bins.values, middle_of(&members[first], &members[i]));
            first = i + 1;
        }
    }
    free(members);
    return bins;
}

void bins_destroy(Bins *bins) {
    free(bins->of_point);
    json_decref(bins->values);
}
