#include "harness/view/glossary.h"

#include <stdlib.h>
#include <xxhash.h>

#include "games/base/memory.h"
#include "games/base/text.h"

enum { LEAST_ROOM = 1024 };

typedef struct GlossaryPlace {
    uint64_t hash; /* stands for the text; 0 marks a free place */
    int64_t number;
} Place;

static Place *place_of(const Glossary *glossary, uint64_t hash) {
    size_t index = hash % glossary->room;
    while (glossary->places[index].hash && glossary->places[index].hash != hash)
        index = (index + 1) % glossary->room;
    return &glossary->places[index];
}

static void grow(Glossary *glossary) {
    Glossary old = *glossary;
    glossary->room = 2 * old.room + LEAST_ROOM;
    glossary->places = memory_zeroed(glossary->room, sizeof(Place));
    for (size_t i = 0; i < old.room; i++)
        if (old.places[i].hash)
            *place_of(glossary, old.places[i].hash) = old.places[i];
    free(old.places);
}

int64_t glossary_number(Glossary *glossary, const char *text) {
    if (2 * glossary->count >= glossary->room)
        grow(glossary);
    uint64_t hash = XXH3_64bits(text, strlen(text)) | UINT64_C(1) << 63;
    Place *place = place_of(glossary, hash);
    if (place->hash)
        return place->number;
    *place = (Place){.hash = hash, .number = (int64_t)glossary->count++};
    char *mended = memory_printf("%s", text);
    text_mend(mended);
    buffer_add(&glossary->json, place->number ? "," : "");
    buffer_add_json_string(&glossary->json, mended);
    free(mended);
    return place->number;
}

void glossary_destroy(Glossary *glossary) {
    free(glossary->json.text);
    free(glossary->places);
}
