/* Objects that tasks share, by kind and ID. A unit is no more than an ID that has objects of several kinds.

   A Store stands in a game's state, and its objects lie in bytes that the game sets aside in the same state.
   It holds offsets and no pointers, so a copy of the state has its own objects. */
#ifndef KUMITE_STORE_H
#define KUMITE_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STORE_MAX_KINDS = 24 };

/* Kinds are numbered by their place in the game's table. IDs run from 0 to capacity - 1. */
typedef struct {
    uint32_t size, capacity;
} Kind;

typedef struct {
    Kind kind;
    int32_t objects, exists; /* in bytes from the Store: the array, and a bit for each ID */
} Shelf;

typedef struct {
    Shelf shelves[STORE_MAX_KINDS];
} Store;

/* How many bytes to set aside: a multiple of 64. */
size_t store_size(const Kind *kinds, uint32_t count);

/* `bytes` are store_size() zeroed bytes, aligned to 64. Each kind's array is aligned to 64 too. */
void store_init(Store *store, const Kind *kinds, uint32_t count, void *bytes);

/* The first request creates the object, zeroed, and later ones share it. `created` may be NULL. */
void *store_request(Store *store, uint32_t kind, uint32_t id, bool *created);

/* Zeroes the object. The next request creates it anew. */
void store_release(Store *store, uint32_t kind, uint32_t id);

bool store_has(const Store *store, uint32_t kind, uint32_t id);

/* Every object of a kind, as an array indexed by ID, for hot loops. Those that do not exist are zero. Like
   strchr, it takes a store that may be constant, and leaves it to the caller not to write to one that is. */
static inline void *store_all(const Store *store, uint32_t kind) {
    return (char *)store + store->shelves[kind].objects;
}

/* The same for one object. */
static inline void *store_at(const Store *store, uint32_t kind, uint32_t id) {
    return (char *)store_all(store, kind) + (size_t)id * store->shelves[kind].kind.size;
}

#endif
