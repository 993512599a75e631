/* The page holds two JSON values. `frames` has the changes of each tick, as three flat lists of numbers:

       cells     index, look
       sprites   number, x, y, look, wounds, slide_ticks
       captions  x, y, ink, text (all of them, or null if none has changed)

   `match` has the rest. Texts are indices into its `texts`, since most recur. */
#include "harness/view/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/embedded.h"
#include "games/base/memory.h"
#include "games/base/text.h"
#include "harness/explain/text.h"
#include "harness/output/json.h"
#include "harness/output/output_file.h"
#include "harness/run/interrupt.h"
#include "harness/view/scene.h"

enum { CANDIDATES_SHOWN = 2, PARTS_SHOWN = 5 };

static const char PLACE_FOR_DATA[] = "<!-- data -->";

typedef struct {
    Reel *reel;
    FILE *stream;
    json_t *texts, *text_numbers;
    const char *comma; /* what goes before the next number of a list */
} Page;

static json_int_t number_text(Page *page, const char *text) {
    char *mended = memory_printf("%s", text);
    text_mend(mended);
    if (!json_object_get(page->text_numbers, mended)) {
        json_object_set_new(page->text_numbers, mended,
                            json_integer((json_int_t)json_array_size(page->texts)));
        json_array_append_new(page->texts, json_string(mended));
    }
    json_int_t number = json_integer_value(json_object_get(page->text_numbers, mended));
    free(mended);
    return number;
}

static void open_list(Page *page, const char *text) {
    fputs(text, page->stream);
    page->comma = "";
}

static void put_numbers(Page *page, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++, page->comma = ",")
        fprintf(page->stream, "%s%" PRId64, page->comma, numbers[i]);
}

/* Seven bits for each character, four for each ink, and one for a tile. */
static int64_t look_of(const char text[2], int ink, int tint, bool solid) {
    return (text[0] & 127) | (text[1] & 127) << 7 | ink % SCENE_INKS << 14 | tint % SCENE_INKS << 18 |
           solid << 22;
}

static void put_changes(Page *page, const Canvas *before, const Canvas *canvas) {
    open_list(page, "[[");
    for (int32_t i = 0; i < canvas->width * canvas->height; i++) {
        const CanvasCell *cell = &canvas->cells[i];
        if (memcmp(cell, &before->cells[i], sizeof *cell) != 0)
            put_numbers(page, (int64_t[]){i, look_of(cell->text, cell->ink, cell->tint, cell->solid)}, 2);
    }
    open_list(page, "],[");
    for (int32_t id = 0; id < CANVAS_MAX_SPRITES; id++) {
        const Sprite *sprite = &canvas->sprites[id], *last = &before->sprites[id];
        int64_t look = look_of(sprite->text, sprite->ink, 0, false);
        if (look != look_of(last->text, last->ink, 0, false) || sprite->spot.x != last->spot.x ||
            sprite->spot.y != last->spot.y || sprite->wounds != last->wounds)
            put_numbers(
                page,
                (int64_t[]){id, sprite->spot.x, sprite->spot.y, look, sprite->wounds, sprite->slide_ticks},
                6);
    }
    bool same = canvas->caption_count == before->caption_count;
    for (uint32_t i = 0; same && i < canvas->caption_count; i++) {
        const Caption *caption = &canvas->captions[i], *last = &before->captions[i];
        same = caption->spot.x == last->spot.x && caption->spot.y == last->spot.y &&
               caption->ink == last->ink && strcmp(caption->text, last->text) == 0;
    }
    open_list(page, same ? "],null" : "],[");
    for (const Caption *at = canvas->captions; !same && at != canvas->captions + canvas->caption_count; at++)
        put_numbers(
            page, (int64_t[]){at->spot.x, at->spot.y, at->ink % SCENE_INKS, number_text(page, at->text)}, 4);
    fputs(same ? "]" : "]]", page->stream);
}

static bool put_frames(Page *page, Problem *problem) {
    Reel *reel = page->reel;
    Scene *scenes[] = {scene_create(&reel->recording.arena.shape),
                       scene_create(&reel->recording.arena.shape)};
    fputs("<script id=\"frames\" type=\"application/json\">[", page->stream);
    for (int64_t tick = 0; tick <= reel->ticks && !interrupt_raised; tick++) {
        reel_seek(reel, tick);
        reel_draw(reel, scene_clear(scenes[tick % 2]));
        fputs(tick ? ",\n" : "", page->stream);
        put_changes(page, &scenes[!(tick % 2)]->canvas, &scenes[tick % 2]->canvas);
    }
    fputs("]</script>\n", page->stream);
    scene_destroy(scenes[0]);
    scene_destroy(scenes[1]);
    return interrupt_check(problem);
}

/* [number, first tick that shows it, decider, seat, x, y, decider's name, lines...] */
static json_t *describe_decision(Page *page, size_t index, Problem *problem) {
    Reel *reel = page->reel;
    const Moment *moment = &reel->moments[index];
    Inquiry inquiry = {.candidates = reel->moment_count <= PAGE_MOST_REASONS ? CANDIDATES_SHOWN : 0};
    json_t *explanation = interrupt_check(problem) ? reel_explain(reel, index, NULL, inquiry, problem) : NULL;
    if (!explanation)
        return NULL;
    json_t *lines = explanation_brief(explanation, PARTS_SHOWN);
    json_t *row = json_pack("[IIiiiiI]", (json_int_t)index, (json_int_t)moment->tick + !reel->stage->preview,
                            moment->decider, moment->decision.seat, moment->spot.x, moment->spot.y,
                            number_text(page, json_text_at(explanation, "decider")));
    for (size_t i = 0; i < json_array_size(lines); i++)
        json_array_append_new(row,
                              json_integer(number_text(page, json_string_value(json_array_get(lines, i)))));
    json_decref(lines);
    json_decref(explanation);
    return row;
}

static json_t *describe_match(Page *page, json_t *decisions) {
    const Reel *reel = page->reel;
    const Recording *recording = &reel->recording;
    const Shape *shape = &recording->arena.shape;
    json_t *players = json_array(), *colours = json_array();
    for (int32_t seat = 0; seat < shape->seats; seat++)
        json_array_append_new(players, json_string(recording->cast.entrants[seat]->name));
    for (int ink = 0; ink < SCENE_INKS; ink++)
        json_array_append_new(colours, json_string(scene_colour(ink)->rgb));
    char *title = reel_title(reel), *verdict = cast_verdict(&recording->cast, &reel->result);
    json_t *match =
        json_pack("{sIsIsIsososisisisbsisisisOsO}", "title", number_text(page, title), "verdict",
                  number_text(page, verdict), "legend", number_text(page, reel->stage->legend), "players",
                  players, "colours", colours, "width", shape->canvas_width, "height", shape->canvas_height,
                  "ticksPerSecond", reel->stage->ticks_per_second, "pointed", reel->stage->pointed, "sprites",
                  CANVAS_MAX_SPRITES, "longestSlide", SCENE_LONGEST_SLIDE, "selected",
                  reel_first_decider(reel), "decisions", decisions, "texts", page->texts);
    free(title);
    free(verdict);
    return match;
}

/* In JSON a '<' can only be in a string. Escaped, it can neither end the script nor start a comment. */
static bool put_match(Page *page, Problem *problem) {
    json_t *decisions = json_array();
    bool described = true;
    for (size_t i = 0; described && i < page->reel->moment_count; i++)
        if (!page->reel->moments[i].decision.follow_up)
            described = json_array_append_new(decisions, describe_decision(page, i, problem)) == 0;
    char *text = json_into_text(describe_match(page, decisions));
    fputs("<script id=\"match\" type=\"application/json\">", page->stream);
    for (const char *at = text; *at; at++)
        if (*at == '<')
            fputs("\\u003c", page->stream);
        else
            fputc(*at, page->stream);
    fputs("</script>", page->stream);
    free(text);
    json_decref(decisions);
    return described;
}

bool page_write(Reel *reel, const char *path, Problem *problem) {
    const char *player = embedded_text("harness/view/replay.html"), *place = strstr(player, PLACE_FOR_DATA);
    char *bytes = NULL;
    size_t size = 0;
    Page page = {reel, open_memstream(&bytes, &size), json_array(), json_object(), ""};
    fwrite(player, 1, (size_t)(place - player), page.stream);
    bool made = put_frames(&page, problem) && put_match(&page, problem);
    fputs(place + strlen(PLACE_FOR_DATA), page.stream);
    made =
        (fclose(page.stream) == 0 || problem_failed(problem, "%s: the page does not fit in memory", path)) &&
        made;
    bool written = made && output_file_write(path, bytes, size, problem);
    free(bytes);
    json_decref(page.texts);
    json_decref(page.text_numbers);
    return written;
}
