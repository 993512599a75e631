/* The hashes are dealt into piles, equal ones into the same, so that a pile at a time can be counted in a
   small set. A pile is a chain of blocks, of which all but the latest are in the file. */
#include "harness/summary/distinct.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"
#include "games/random.h"
#include "harness/output/temporary.h"

enum { PILES = 256, BLOCK_KEYS = 340, LEAST_ROOM = 16 };

typedef struct DistinctBlock {
    off_t previous_end; /* where the pile's previous block ends in the file, or 0 if there is none */
    size_t count;
    uint64_t keys[BLOCK_KEYS]; /* each stands for a hash in a contest, and is never 0 */
    uint32_t contests[BLOCK_KEYS];
} Block;

static void spill(Distinct *distinct, Block *block) {
    if (!distinct->file && !distinct->error)
        distinct->file = temporary_open();
    if (!distinct->error && (!distinct->file || fseeko(distinct->file, 0, SEEK_END) != 0 ||
                             fwrite(block, sizeof *block, 1, distinct->file) != 1))
        distinct->error = errno;
    block->previous_end = distinct->error || !distinct->file ? 0 : ftello(distinct->file);
    block->count = 0;
}

void distinct_add(Distinct *distinct, int64_t contest, uint64_t hash) {
    if (!distinct->latest)
        distinct->latest = memory_zeroed(PILES, sizeof(Block));
    uint64_t key = random_derive(hash, (uint64_t)contest);
    Block *block = &distinct->latest[key % PILES];
    if (block->count == BLOCK_KEYS)
        spill(distinct, block);
    block->keys[block->count] = key / PILES + 1;
    block->contests[block->count++] = (uint32_t)contest;
}

typedef struct {
    uint64_t *keys; /* 0 marks a free place */
    size_t count, room;
} Set;

static uint64_t *set_place(const Set *set, uint64_t key) {
    size_t place = key & (set->room - 1);
    while (set->keys[place] && set->keys[place] != key)
        place = (place + 1) & (set->room - 1);
    return &set->keys[place];
}

static void set_grow(Set *set) {
    Set old = *set;
    set->room = 2 * old.room;
    set->keys = memory_zeroed(set->room, sizeof *set->keys);
    for (size_t i = 0; i < old.room; i++)
        if (old.keys[i])
            *set_place(set, old.keys[i]) = old.keys[i];
    free(old.keys);
}

/* Whether the key is new. */
static bool set_add(Set *set, uint64_t key) {
    if (2 * set->count >= set->room)
        set_grow(set);
    uint64_t *place = set_place(set, key);
    bool is_new = !*place;
    *place = key;
    set->count += is_new;
    return is_new;
}

static bool count_pile(FILE *file, const Block *block, Set *set, int64_t *counts) {
    memset(set->keys, 0, set->room * sizeof *set->keys);
    set->count = 0;
    for (Block previous;; block = &previous) {
        for (size_t i = 0; i < block->count; i++)
            counts[block->contests[i]] += set_add(set, block->keys[i]);
        if (!block->previous_end)
            return true;
        if (fseeko(file, block->previous_end - (off_t)sizeof previous, SEEK_SET) != 0 ||
            fread(&previous, sizeof previous, 1, file) != 1)
            return false;
    }
}

bool distinct_count(const Distinct *distinct, int64_t *counts, Problem *problem) {
    Set set = {.keys = memory_zeroed(LEAST_ROOM, sizeof *set.keys), .room = LEAST_ROOM};
    int error = distinct->error;
    for (size_t pile = 0; !error && distinct->latest && pile < PILES; pile++)
        error = count_pile(distinct->file, &distinct->latest[pile], &set, counts) ? 0 : errno;
    free(set.keys);
    return !error ||
           problem_failed(problem, "a temporary file in %s: %s", temporary_folder(), strerror(error));
}

void distinct_destroy(Distinct *distinct) {
    free(distinct->latest);
    if (distinct->file)
        fclose(distinct->file);
}
