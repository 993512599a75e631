#include "games/store.h"

#include <assert.h>
#include <string.h>

#include "games/base/memory.h"

static size_t array_size(Kind kind) {
    return memory_round((size_t)kind.size * kind.capacity);
}

static size_t shelf_size(Kind kind) {
    return array_size(kind) + memory_round((kind.capacity + 7) / 8);
}

size_t store_size(const Kind *kinds, uint32_t count) {
    size_t size = 0;
    for (uint32_t kind = 0; kind < count; kind++)
        size += shelf_size(kinds[kind]);
    return size;
}

void store_init(Store *store, const Kind *kinds, uint32_t count, void *bytes) {
    assert(count <= STORE_MAX_KINDS);
    *store = (Store){};
    int32_t offset = (int32_t)((char *)bytes - (char *)store);
    for (uint32_t kind = 0; kind < count; kind++) {
        store->shelves[kind] = (Shelf){
            .kind = kinds[kind], .objects = offset, .exists = offset + (int32_t)array_size(kinds[kind])};
        offset += (int32_t)shelf_size(kinds[kind]);
    }
}

/* The byte that holds an object's bit. */
static uint8_t *existence(const Store *store, uint32_t kind, uint32_t id) {
    assert(kind < STORE_MAX_KINDS && id < store->shelves[kind].kind.capacity);
    return (uint8_t *)store + store->shelves[kind].exists + id / 8;
}

bool store_has(const Store *store, uint32_t kind, uint32_t id) {
    return *existence(store, kind, id) >> id % 8 & 1;
}

void *store_request(Store *store, uint32_t kind, uint32_t id, bool *created) {
    if (created)
        *created = !store_has(store, kind, id);
    *existence(store, kind, id) |= (uint8_t)(1U << id % 8);
    return store_at(store, kind, id);
}

void store_release(Store *store, uint32_t kind, uint32_t id) {
    *existence(store, kind, id) &= (uint8_t)~(1U << id % 8);
    memset(store_at(store, kind, id), 0, store->shelves[kind].kind.size);
}
