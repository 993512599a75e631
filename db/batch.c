#include "db/batch.h"

#include <stdlib.h>
#include <string.h>

#include "games/base/memory.h"

/* A batch is a sequence of entries: each is a header, then its row, then that row's text if it has any. */
typedef enum { KIND_MATCH, KIND_SEAT, KIND_TOTALS, KIND_PROPOSAL, KIND_CHECKPOINT, KIND_INPUTS, KINDS } Kind;

static const char *const INSERTS[KINDS] = {
    [KIND_MATCH] = "INSERT INTO match_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [KIND_SEAT] = "INSERT INTO seat_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [KIND_TOTALS] = "REPLACE INTO total_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [KIND_PROPOSAL] = "INSERT INTO proposal_rows VALUES (?, ?, ?, ?)",
    [KIND_CHECKPOINT] = "INSERT OR IGNORE INTO checkpoint_rows VALUES (?, ?, ?)",
    [KIND_INPUTS] = "INSERT INTO input_rows VALUES (?, ?, ?)",
};

typedef struct {
    Kind kind;
    uint32_t size; /* of the whole entry */
    union {
        MatchRow match;
        SeatRow seat;
        TotalRow totals;
        struct {
            int64_t number;
            uint64_t hash;
        };
    };
    char text[];
} Entry;

static Entry *batch_extend(Batch *batch, Kind kind, size_t text_size) {
    size_t size = sizeof(Entry) + (text_size + alignof(Entry) - 1) / alignof(Entry) * alignof(Entry);
    if (batch->size + size > batch->room) {
        batch->room = 2 * (batch->size + size);
        batch->bytes = memory_resize(batch->bytes, batch->room, 1);
    }
    Entry *entry = (Entry *)(batch->bytes + batch->size);
    entry->kind = kind;
    entry->size = (uint32_t)size;
    batch->size += size;
    return entry;
}

void batch_add_match(Batch *batch, const MatchRow *row) {
    size_t size = strlen(row->ending) + 1;
    Entry *entry = batch_extend(batch, KIND_MATCH, size);
    entry->match = *row;
    memcpy(entry->text, row->ending, size);
}

void batch_add_seat(Batch *batch, const SeatRow *row) {
    batch_extend(batch, KIND_SEAT, 0)->seat = *row;
}

void batch_add_totals(Batch *batch, const TotalRow *row) {
    batch_extend(batch, KIND_TOTALS, 0)->totals = *row;
}

/* Written backwards from the end. With hundreds of weights, printf would cost as much as the match. */
void batch_add_proposal(Batch *batch, int64_t proposal, uint64_t hash, const int32_t *steps, uint32_t count) {
    char text[count * sizeof "-2147483648," + sizeof "[]"], *start = text + sizeof text;
    *--start = '\0';
    *--start = ']';
    for (uint32_t i = count; i--;) {
        int64_t digits = llabs(steps[i]);
        do
            *--start = (char)('0' + digits % 10);
        while (digits /= 10);
        if (steps[i] < 0)
            *--start = '-';
        *--start = i ? ',' : '[';
    }
    size_t size = (size_t)(text + sizeof text - start);
    Entry *entry = batch_extend(batch, KIND_PROPOSAL, size);
    entry->number = proposal;
    entry->hash = hash;
    memcpy(entry->text, start, size);
}

static void add_numbered_text(Batch *batch, Kind kind, int64_t number, const char *text) {
    size_t size = strlen(text) + 1;
    Entry *entry = batch_extend(batch, kind, size);
    entry->number = number;
    memcpy(entry->text, text, size);
}

void batch_add_checkpoint(Batch *batch, uint64_t games, const char *weights_json) {
    add_numbered_text(batch, KIND_CHECKPOINT, (int64_t)games, weights_json);
}

void batch_add_inputs(Batch *batch, int64_t match, const char *inputs_json) {
    add_numbered_text(batch, KIND_INPUTS, match, inputs_json);
}

/* Here and below, SQLite stores NaN as NULL. */
static bool insert_seat(Database *database, sqlite3_stmt *insert, Value run, const SeatRow *seat,
                        Problem *problem) {
    return database_step(database, insert,
                         VALUES(run, VALUE_WHOLE(seat->match), VALUE_WHOLE(seat->seat),
                                VALUE_WHOLE(seat->agent), VALUE_WHOLE(seat->rank), VALUE_REAL(seat->outcome),
                                VALUE_REAL(seat->score), VALUE_WHOLE(seat->decisions),
                                VALUE_WHOLE(seat->candidates)),
                         problem);
}

static Value result_count(const TotalRow *totals, int64_t count) {
    return __builtin_isnan(totals->score) ? VALUE_NULL : VALUE_WHOLE(count);
}

static bool insert_totals(Database *database, sqlite3_stmt *insert, Value run, const TotalRow *totals,
                          Problem *problem) {
    return database_step(database, insert,
                         VALUES(run, VALUE_WHOLE(totals->contest), VALUE_WHOLE(totals->games),
                                result_count(totals, totals->wins), result_count(totals, totals->draws),
                                result_count(totals, totals->losses), VALUE_REAL(totals->score),
                                VALUE_REAL(totals->mean_a), VALUE_REAL(totals->mean_b)),
                         problem);
}

static bool insert_entry(Database *database, sqlite3_stmt *insert, Value run, const Entry *entry,
                         Problem *problem) {
    const MatchRow *match = &entry->match;
    Value text = VALUE_TEXT(entry->text);
    switch (entry->kind) {
    case KIND_MATCH:
        return database_step(database, insert,
                             VALUES(run, VALUE_WHOLE(match->match), VALUE_WHOLE(match->contest),
                                    VALUE_WHOLE(match->seed), VALUE_WHOLE(match->seating),
                                    VALUE_REAL(match->share), VALUE_WHOLE(match->ticks), text,
                                    match->lacks_hash ? VALUE_NULL : VALUE_WHOLE(match->hash)),
                             problem);
    case KIND_SEAT:
        return insert_seat(database, insert, run, &entry->seat, problem);
    case KIND_TOTALS:
        return insert_totals(database, insert, run, &entry->totals, problem);
    case KIND_PROPOSAL:
        return database_step(database, insert,
                             VALUES(run, VALUE_WHOLE(entry->number), VALUE_WHOLE(entry->hash), text),
                             problem);
    default:
        return database_step(database, insert, VALUES(run, VALUE_WHOLE(entry->number), text), problem);
    }
}

bool batch_store(const Batch *batch, Database *database, int64_t run, Problem *problem) {
    sqlite3_stmt *inserts[KINDS] = {};
    bool stored = true;
    for (size_t offset = 0; stored && offset < batch->size;) {
        const Entry *entry = (const Entry *)(batch->bytes + offset);
        if (!inserts[entry->kind])
            inserts[entry->kind] = database_prepare(database, INSERTS[entry->kind], nullptr, problem);
        stored = inserts[entry->kind] &&
                 insert_entry(database, inserts[entry->kind], VALUE_WHOLE(run), entry, problem);
        offset += entry->size;
    }
    for (Kind kind = 0; kind < KINDS; kind++)
        sqlite3_finalize(inserts[kind]);
    return stored;
}

void batch_destroy(Batch *batch) {
    free(batch->bytes);
}
