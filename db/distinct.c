/* SQL's count(DISTINCT) fills a tree on disk, at several times the cost. This fills a hash set, and takes a
   long run in several passes, each over its own share of the hashes. */
#include "db/distinct.h"

#include <stdlib.h>

#include "db/queries.h"
#include "games/base/memory.h"
#include "games/random.h"

enum { MATCHES_PER_PASS = 1400000, LEAST_ROOM = 64 };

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
    set->room = old.room ? 2 * old.room : LEAST_ROOM;
    set->keys = memory_zeroed(set->room, sizeof *set->keys);
    for (size_t i = 0; i < old.room; i++)
        if (old.keys[i])
            *set_place(set, old.keys[i]) = old.keys[i];
    free(old.keys);
}

/* Whether the key is new. */
static bool set_add(Set *set, uint64_t key) {
    if (4 * set->count >= 3 * set->room)
        set_grow(set);
    uint64_t *place = set_place(set, key);
    bool is_new = !*place;
    *place = key;
    set->count += is_new;
    return is_new;
}

static bool count_share(Database *database, int64_t run, int64_t share, int64_t shares, int64_t *counts,
                        Problem *problem) {
    sqlite3_stmt *rows =
        database_prepare(database,
                         "SELECT contest, hash FROM match_rows "
                         "WHERE run = ?1 AND ((hash & 0xFFFFFFFF) + contest) % ?3 = ?2 AND " QUERY_NOT_SEARCH,
                         VALUES(VALUE_WHOLE(run), VALUE_WHOLE(share), VALUE_WHOLE(shares)), problem);
    if (!rows)
        return false;
    Set set = {0};
    int status = SQLITE_ROW;
    while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
        int64_t contest = sqlite3_column_int64(rows, 0);
        uint64_t key = random_derive((uint64_t)sqlite3_column_int64(rows, 1), (uint64_t)contest);
        counts[contest] += set_add(&set, key ? key : 1);
    }
    free(set.keys);
    return database_finish(database, rows, status, problem);
}

bool distinct_count(Database *database, int64_t run, int64_t matches, int64_t *counts, Problem *problem) {
    int64_t shares = (matches + MATCHES_PER_PASS - 1) / MATCHES_PER_PASS;
    for (int64_t share = 0; share < shares; share++)
        if (!count_share(database, run, share, shares, counts, problem))
            return false;
    return true;
}
