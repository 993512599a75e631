#include "harness/view/scene.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

static size_t count_cells(const Canvas *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height;
}

Scene *scene_create(const Shape *shape) {
    Scene *scene = memory_zeroed(1, sizeof *scene);
    scene->canvas.width = shape->canvas_width;
    scene->canvas.height = shape->canvas_height;
    scene->canvas.cells = memory_zeroed(count_cells(&scene->canvas), sizeof(CanvasCell));
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene)
        free(scene->canvas.cells);
    free(scene);
}

Canvas *scene_clear(Scene *scene) {
    Canvas *canvas = &scene->canvas;
    memset(canvas->cells, 0, count_cells(canvas) * sizeof(CanvasCell));
    memset(canvas->sprites, 0, sizeof canvas->sprites);
    canvas->caption_count = 0;
    return canvas;
}

void scene_follow(Scene *scene, int64_t tick, bool slide) {
    for (size_t id = 0; id < CANVAS_MAX_SPRITES; id++) {
        const Sprite *sprite = &scene->canvas.sprites[id];
        const Slide *last = &scene->slides[id];
        int across = abs(sprite->spot.x - last->to.x), down = abs(sprite->spot.y - last->to.y);
        if (!slide || !last->present || !sprite->text[0] || across > SCENE_LONGEST_SLIDE ||
            down > SCENE_LONGEST_SLIDE)
            scene->slides[id] = (Slide){sprite->text[0], {sprite->spot.x, sprite->spot.y}, sprite->spot, 0};
        else if (across || down)
            scene->slides[id] =
                (Slide){true, scene_position(scene, id, (double)tick), sprite->spot, (double)tick};
    }
}

Position scene_position(const Scene *scene, size_t sprite, double time) {
    const Slide *slide = &scene->slides[sprite];
    double ticks = scene->canvas.sprites[sprite].slide_ticks;
    double share = time - slide->since < ticks ? (time - slide->since) / ticks : 1;
    return (Position){slide->from.x + (slide->to.x - slide->from.x) * share,
                      slide->from.y + (slide->to.y - slide->from.y) * share};
}

const Colour *scene_colour(int ink) {
    enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
    static const Colour COLOURS[SCENE_INKS] = {[INK_PLAIN] = {"#eceff4", 255, 233, WHITE},
                                               [INK_FAINT] = {"#8b94a3", 245, 235, WHITE},
                                               [INK_OBSTACLE] = {"#6f7785", 243, 238, WHITE},
                                               [INK_WATER] = {"#4a86d8", 33, 18, BLUE},
                                               [INK_ROAD] = {"#c2ab82", 180, 237, YELLOW},
                                               [INK_ACCENT] = {"#f0e442", 227, 58, YELLOW},
                                               [INK_SEAT] = {"#56b4e9", 75, 23, CYAN},
                                               {"#f08040", 209, 52, RED},
                                               {"#2fc59a", 42, 22, GREEN},
                                               {"#dc8fbd", 175, 53, MAGENTA},
                                               {"#9d9dff", 141, 17, BLUE},
                                               {"#b5d95a", 149, 58, YELLOW},
                                               {"#ffb3b3", 217, 95, WHITE},
                                               {"#a8e6e6", 159, 239, CYAN}};
    return &COLOURS[ink % SCENE_INKS];
}
