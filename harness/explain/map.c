#include "harness/explain/map.h"

#include <math.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/output/json.h"
#include "harness/view/scene.h"

enum { WIDEST_GAPLESS = 20 };

/* The columns or rows to show: those from the first marked one to the last, with a margin. If that is too
   many, only the marked ones. */
static json_t *choose_lines(const bool *marked, int32_t size, int32_t margin) {
    int32_t first = 0, last = size - 1;
    while (!marked[first])
        first++;
    while (!marked[last])
        last--;
    bool gapless = last - first < WIDEST_GAPLESS;
    json_t *lines = json_array();
    for (int32_t line = 0; line < size; line++)
        if (marked[line] || (gapless && line >= first - margin && line <= last + margin))
            json_array_append_new(lines, json_integer(line));
    return lines;
}

static json_t *describe_cell(const CanvasCell *cell) {
    char text[] = {(char)(cell->text[0] & 127), (char)(cell->text[1] == ' ' ? 0 : cell->text[1] & 127), 0};
    return json_string(cell->ink == INK_FAINT || text[0] == ' ' ? "" : cell->solid && !text[0] ? "#" : text);
}

static json_t *describe_picture(Canvas *canvas, const json_t *columns, const json_t *rows) {
    for (const Sprite *sprite = canvas->sprites; sprite != canvas->sprites + CANVAS_MAX_SPRITES; sprite++)
        if (sprite->text[0])
            canvas_put(canvas, sprite->spot.x, sprite->spot.y, sprite->text, sprite->ink);
    json_t *picture = json_array();
    for (size_t y = 0; y < json_array_size(rows); y++) {
        json_t *row = json_array();
        for (size_t x = 0; x < json_array_size(columns); x++)
            json_array_append_new(row, describe_cell(canvas_cell(
                                           canvas, (int32_t)json_integer_value(json_array_get(columns, x)),
                                           (int32_t)json_integer_value(json_array_get(rows, y)))));
        json_array_append_new(picture, row);
    }
    return picture;
}

/* On a map, a margin shows what lies round the sites. */
static void add_surroundings(json_t *map, const Match *match, Scene *scene, const bool *columns,
                             const bool *rows) {
    const Game *game = match->arena->game;
    int32_t margin = game->stage->pointed ? 2 : 0;
    Canvas *canvas = scene_clear(scene);
    game->draw(match->state, canvas);
    json_t *xs = choose_lines(columns, canvas->width, margin),
           *ys = choose_lines(rows, canvas->height, margin);
    json_object_update_new(map, json_pack("{sbsososo}", "pointed", game->stage->pointed, "columns", xs,
                                          "rows", ys, "picture", describe_picture(canvas, xs, ys)));
}

json_t *explanation_map(const Match *match, const char *name, const MapMark *marks, size_t count) {
    Scene *scene = scene_create(&match->arena->shape);
    bool *columns = memory_zeroed((size_t)scene->canvas.width, sizeof(bool)),
         *rows = memory_zeroed((size_t)scene->canvas.height, sizeof(bool));
    json_t *cells = json_array(), *map = nullptr;
    float low = INFINITY, high = -INFINITY;
    for (const MapMark *mark = marks; mark != marks + count; mark++) {
        CanvasCell *cell = canvas_cell(&scene->canvas, mark->spot.x, mark->spot.y);
        if (!cell || cell->solid)
            continue;
        cell->solid = true; /* until the game draws, it means taken */
        columns[mark->spot.x] = rows[mark->spot.y] = true;
        low = fminf(low, mark->value);
        high = fmaxf(high, mark->value);
        json_array_append_new(cells, json_pack("{sisisosb}", "x", mark->spot.x, "y", mark->spot.y, "value",
                                               json_of_float(mark->value), "kept", mark->kept));
    }
    if (json_array_size(cells)) {
        map = json_pack("{sssososO}", "of", name, "low", json_of_float(low), "high", json_of_float(high),
                        "cells", cells);
        add_surroundings(map, match, scene, columns, rows);
    }
    json_decref(cells);
    free(columns);
    free(rows);
    scene_destroy(scene);
    return map;
}
