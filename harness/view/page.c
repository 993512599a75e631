/* The page holds four JSON values. `frames` has the changes of each tick, as three flat lists of numbers:

       cells     index, look
       sprites   number, x, y, look, wounds, slide_ticks
       captions  x, y, ink, text (all of them, or null if none has changed)

   `decisions` has a list for each: number, first tick that shows it, decider, seat, x, y, decider's name, and
   then the lines that explain it. `match` has the rest. Every text is an index into `texts`, since most
   recur. */
#include "harness/view/page.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/embedded.h"
#include "harness/explain/text.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/run/interrupt.h"
#include "harness/view/glossary.h"
#include "harness/view/scene.h"

enum { CANDIDATES_SHOWN = 2, PARTS_SHOWN = 5 };

static const char PLACE_FOR_DATA[] = "<!-- data -->";

typedef struct {
    Reel *reel;
    Buffer html;
    const char *comma; /* what goes before the next number of a list */
    Glossary texts;
} Page;

static json_int_t number_text(Page *page, const char *text) {
    return glossary_number(&page->texts, text);
}

static void open_value(Page *page, const char *name) {
    buffer_add(&page->html, "<script type=\"application/json\" id=\"");
    buffer_add(&page->html, name);
    buffer_add(&page->html, "\">");
}

static void close_value(Page *page) {
    buffer_add(&page->html, "</script>\n");
}

/* In JSON a '<' can only be in a string. Escaped, it can neither end the script nor start a comment. */
static void put_json(Page *page, const char *json) {
    for (const char *angle = nullptr; (angle = strchr(json, '<')); json = angle + 1) {
        buffer_add_bytes(&page->html, json, (size_t)(angle - json));
        buffer_add(&page->html, "\\u003c");
    }
    buffer_add(&page->html, json);
}

static void open_list(Page *page, const char *text) {
    buffer_add(&page->html, text);
    page->comma = "";
}

static void put_numbers(Page *page, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++, page->comma = ",") {
        buffer_add(&page->html, page->comma);
        buffer_add_whole(&page->html, numbers[i]);
    }
}

#define PUT_NUMBERS(page, ...) \
    put_numbers(page, (int64_t[]){__VA_ARGS__}, COUNT_OF(((int64_t[]){__VA_ARGS__})))

/* Seven bits for each character, four for each ink, and one for a tile. */
static int64_t look_of(const char text[2], int ink, int tint, bool solid) {
    return (text[0] & 127) | (text[1] & 127) << 7 | ink % SCENE_INKS << 14 | tint % SCENE_INKS << 18 |
           solid << 22;
}

static void put_cells(Page *page, const Canvas *before, const Canvas *canvas) {
    for (int32_t row = 0, width = canvas->width; row < canvas->height * width; row += width) {
        if (memcmp(&canvas->cells[row], &before->cells[row], (size_t)width * sizeof(CanvasCell)) == 0)
            continue;
        for (int32_t i = row; i < row + width; i++) {
            const CanvasCell *cell = &canvas->cells[i];
            if (memcmp(cell, &before->cells[i], sizeof *cell) != 0)
                PUT_NUMBERS(page, i, look_of(cell->text, cell->ink, cell->tint, cell->solid));
        }
    }
}

static bool looks_the_same(const Sprite *a, const Sprite *b) {
    return a->spot.x == b->spot.x && a->spot.y == b->spot.y && a->text[0] == b->text[0] &&
           a->text[1] == b->text[1] && a->ink == b->ink && a->wounds == b->wounds;
}

static void put_sprites(Page *page, const Canvas *before, const Canvas *canvas) {
    for (int32_t id = 0; id < CANVAS_MAX_SPRITES; id++) {
        const Sprite *sprite = &canvas->sprites[id];
        if (!looks_the_same(sprite, &before->sprites[id]))
            PUT_NUMBERS(page, id, sprite->spot.x, sprite->spot.y,
                        look_of(sprite->text, sprite->ink, 0, false), sprite->wounds, sprite->slide_ticks);
    }
}

static bool says_the_same(const Canvas *a, const Canvas *b) {
    bool same = a->caption_count == b->caption_count;
    for (const Caption *first = a->captions, *second = b->captions;
         same && first != a->captions + a->caption_count; first++, second++)
        same = first->spot.x == second->spot.x && first->spot.y == second->spot.y &&
               first->ink == second->ink && strcmp(first->text, second->text) == 0;
    return same;
}

static void put_frame(Page *page, const Canvas *before, const Canvas *canvas) {
    open_list(page, "[[");
    put_cells(page, before, canvas);
    open_list(page, "],[");
    put_sprites(page, before, canvas);
    if (says_the_same(before, canvas)) {
        buffer_add(&page->html, "],null]");
        return;
    }
    open_list(page, "],[");
    for (const Caption *at = canvas->captions; at != canvas->captions + canvas->caption_count; at++)
        PUT_NUMBERS(page, at->spot.x, at->spot.y, at->ink % SCENE_INKS, number_text(page, at->text));
    buffer_add(&page->html, "]]");
}

static bool put_frames(Page *page, Problem *problem) {
    Reel *reel = page->reel;
    Scene *scenes[] = {scene_create(&reel->recording.arena.shape),
                       scene_create(&reel->recording.arena.shape)};
    open_value(page, "frames");
    for (int64_t tick = 0; tick <= reel->ticks && !interrupt_is_raised(); tick++) {
        reel_seek(reel, tick);
        reel_draw(reel, scene_clear(scenes[tick % 2]));
        buffer_add(&page->html, tick ? ",\n" : "[");
        put_frame(page, &scenes[!(tick % 2)]->canvas, &scenes[tick % 2]->canvas);
    }
    buffer_add(&page->html, "]");
    close_value(page);
    scene_destroy(scenes[0]);
    scene_destroy(scenes[1]);
    return interrupt_check(problem);
}

static bool put_decision(Page *page, size_t index, Problem *problem) {
    Reel *reel = page->reel;
    const Moment *moment = &reel->moments[index];
    Inquiry inquiry = {.candidates = reel->moment_count <= PAGE_MOST_REASONS ? CANDIDATES_SHOWN : 0,
                       .brief = true};
    json_t *explanation = reel_explain(reel, index, nullptr, inquiry, problem);
    if (!explanation)
        return false;
    PUT_NUMBERS(page, (int64_t)index, moment->tick + !reel->stage->preview, moment->decider,
                moment->decision.seat, moment->spot.x, moment->spot.y,
                number_text(page, json_text_at(explanation, "decider")));
    json_t *lines = explanation_brief(explanation, PARTS_SHOWN);
    for (size_t i = 0; i < json_array_size(lines); i++)
        PUT_NUMBERS(page, number_text(page, json_string_value(json_array_get(lines, i))));
    json_decref(lines);
    json_decref(explanation);
    return true;
}

static bool put_decisions(Page *page, Problem *problem) {
    open_value(page, "decisions");
    buffer_add(&page->html, "[");
    for (size_t i = 0, count = 0; i < page->reel->moment_count; i++) {
        if (page->reel->moments[i].decision.follow_up)
            continue;
        open_list(page, count++ ? ",[" : "[");
        if (!interrupt_check(problem) || !put_decision(page, i, problem))
            return false;
        buffer_add(&page->html, "]");
    }
    buffer_add(&page->html, "]");
    close_value(page);
    return true;
}

static json_t *describe_match(Page *page) {
    const Reel *reel = page->reel;
    const Recording *recording = &reel->recording;
    const Shape *shape = &recording->arena.shape;
    json_t *players = json_array(), *colours = json_array();
    for (int32_t seat = 0; seat < shape->seats; seat++)
        json_array_append_new(players, json_string(recording->cast.entrants[seat]->name));
    for (int ink = 0; ink < SCENE_INKS; ink++)
        json_array_append_new(colours, json_string(scene_colour(ink)->rgb));
    char *title = reel_title(reel), *verdict = cast_verdict(&recording->cast, &reel->result);
    json_t *match = json_pack("{sIsIsIsososisisisbsisisi}", "title", number_text(page, title), "verdict",
                              number_text(page, verdict), "legend", number_text(page, reel->stage->legend),
                              "players", players, "colours", colours, "width", shape->canvas_width, "height",
                              shape->canvas_height, "ticksPerSecond", reel->stage->ticks_per_second,
                              "pointed", reel->stage->pointed, "sprites", CANVAS_MAX_SPRITES, "longestSlide",
                              SCENE_LONGEST_SLIDE, "selected", reel_first_decider(reel));
    free(title);
    free(verdict);
    return match;
}

static void put_match_and_texts(Page *page) {
    char *match = json_into_text(describe_match(page));
    open_value(page, "match");
    put_json(page, match);
    close_value(page);
    free(match);

    open_value(page, "texts");
    buffer_add(&page->html, "[");
    put_json(page, page->texts.json.text);
    buffer_add(&page->html, "]");
    close_value(page);
}

bool page_write(Reel *reel, const char *path, Problem *problem) {
    const char *player = embedded_text("harness/view/replay.html"), *place = strstr(player, PLACE_FOR_DATA);
    Page page = {.reel = reel};
    buffer_add_bytes(&page.html, player, (size_t)(place - player));
    bool written = put_frames(&page, problem) && put_decisions(&page, problem);
    if (written) {
        put_match_and_texts(&page);
        buffer_add(&page.html, place + strlen(PLACE_FOR_DATA));
        written = output_file_write(path, page.html.text, page.html.size, problem);
    }
    free(page.html.text);
    glossary_destroy(&page.texts);
    return written;
}
