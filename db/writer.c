#include "db/writer.h"

#include <stdlib.h>
#include <string.h>

#include "db/claim.h"
#include "games/base/memory.h"

/* So that other programs, which cannot see claims, do not take a dead run for a live one for ever. */
static bool mark_dead_runs(Database *database, Problem *problem) {
    return database_execute(
        database,
        "UPDATE run_rows SET status = 'interrupted' WHERE status = 'running' AND NOT is_claimed(run)",
        problem);
}

bool writer_add_run(Database *database, const RunRow *row, int64_t *run, Problem *problem) {
    if (!mark_dead_runs(database, problem) ||
        !database_change(
            database,
            "INSERT INTO run_rows (command, command_line, words, folder, game, rules_version, seed, options, "
            "details) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            VALUES(VALUE_TEXT(row->command), VALUE_TEXT(row->command_line), VALUE_TEXT(row->words_json),
                   VALUE_TEXT(row->folder), VALUE_TEXT(row->game), VALUE_WHOLE(row->rules_version),
                   VALUE_WHOLE(row->seed), VALUE_TEXT(row->options_json), VALUE_TEXT(row->details_json)),
            problem))
        return false;
    *run = sqlite3_last_insert_rowid(database->connection);
    return claim_run(database, *run, problem);
}

bool writer_reopen_run(Database *database, int64_t run, Problem *problem) {
    return mark_dead_runs(database, problem) &&
           database_change(database, "UPDATE run_rows SET status = 'running', finished = NULL WHERE run = ?",
                           VALUES(VALUE_WHOLE(run)), problem);
}

bool writer_add_source(Database *database, int64_t run, int64_t agent, int depth, const SourceRow *row,
                       Problem *problem) {
    return database_change(database, "INSERT INTO source_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                           VALUES(VALUE_WHOLE(run), VALUE_WHOLE(agent), VALUE_WHOLE(depth),
                                  VALUE_TEXT(row->name), VALUE_TEXT(row->label), VALUE_TEXT(row->folder),
                                  VALUE_TEXT(row->path), VALUE_TEXT(row->text)),
                           problem);
}

bool writer_add_agent(Database *database, int64_t run, const AgentRow *row, Problem *problem) {
    return database_change(database, "INSERT INTO agent_rows VALUES (?, ?, ?, ?, ?, ?)",
                           VALUES(VALUE_WHOLE(run), VALUE_WHOLE(row->agent), VALUE_TEXT(row->name),
                                  VALUE_WHOLE(row->hash), VALUE_TEXT(row->definition),
                                  VALUE_TEXT(row->weights_json)),
                           problem);
}

bool writer_add_contest(Database *database, int64_t run, const ContestRow *row, Problem *problem) {
    return database_change(database, "INSERT INTO contest_rows VALUES (?, ?, ?, ?, nullif(?, -1), ?, ?, ?)",
                           VALUES(VALUE_WHOLE(run), VALUE_WHOLE(row->contest), VALUE_TEXT(row->role),
                                  VALUE_WHOLE(row->a), VALUE_WHOLE(row->b), VALUE_WHOLE(row->seats),
                                  VALUE_WHOLE(row->matches_per_seed), VALUE_TEXT(row->point_json)),
                           problem);
}

bool writer_add_axis(Database *database, int64_t run, uint32_t axis, const char *name, double unit,
                     Problem *problem) {
    return database_change(database, "INSERT OR IGNORE INTO axis_rows VALUES (?, ?, ?, ?)",
                           VALUES(VALUE_WHOLE(run), VALUE_WHOLE(axis), VALUE_TEXT(name), VALUE_REAL(unit)),
                           problem);
}

bool writer_end_run(Database *database, int64_t run, const char *status, const char *details_json,
                    Problem *problem) {
    return database_change(
        database,
        "UPDATE run_rows SET status = ?, details = ?, finished = strftime('%Y-%m-%dT%H:%M:%SZ') "
        "WHERE run = ?",
        VALUES(VALUE_TEXT(status), VALUE_TEXT(details_json), VALUE_WHOLE(run)), problem);
}

/* A batch is a sequence of entries: each is a header, then its row, then that row's text if it has any. */
typedef enum { KIND_MATCH, KIND_SEAT, KIND_PROPOSAL, KIND_CHECKPOINT, KIND_INPUTS, KINDS } Kind;

static const char *const INSERTS[KINDS] = {
    [KIND_MATCH] = "INSERT INTO match_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [KIND_SEAT] = "INSERT INTO seat_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
        struct {
            int64_t number;
            uint64_t hash;
        };
    };
    char text[];
} Entry;

static Entry *batch_extend(Batch *batch, Kind kind, size_t text_size) {
    size_t size = sizeof(Entry) + (text_size + _Alignof(Entry) - 1) / _Alignof(Entry) * _Alignof(Entry);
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

static bool insert_entry(Database *database, sqlite3_stmt *insert, int64_t run, const Entry *entry,
                         Problem *problem) {
    const MatchRow *match = &entry->match;
    const SeatRow *seat = &entry->seat;
    if (entry->kind == KIND_MATCH)
        return database_step(database, insert,
                             VALUES(VALUE_WHOLE(run), VALUE_WHOLE(match->match), VALUE_WHOLE(match->contest),
                                    VALUE_WHOLE(match->seed), VALUE_WHOLE(match->seating),
                                    VALUE_REAL(match->share), VALUE_WHOLE(match->ticks),
                                    VALUE_TEXT(entry->text),
                                    match->lacks_hash ? VALUE_NULL : VALUE_WHOLE(match->hash)),
                             problem);
    if (entry->kind == KIND_SEAT) /* SQLite stores NaN as NULL. */
        return database_step(database, insert,
                             VALUES(VALUE_WHOLE(run), VALUE_WHOLE(seat->match), VALUE_WHOLE(seat->seat),
                                    VALUE_WHOLE(seat->agent), VALUE_WHOLE(seat->rank),
                                    VALUE_REAL(seat->outcome), VALUE_REAL(seat->score),
                                    VALUE_WHOLE(seat->decisions), VALUE_WHOLE(seat->candidates)),
                             problem);
    if (entry->kind == KIND_PROPOSAL)
        return database_step(database, insert,
                             VALUES(VALUE_WHOLE(run), VALUE_WHOLE(entry->number), VALUE_WHOLE(entry->hash),
                                    VALUE_TEXT(entry->text)),
                             problem);
    return database_step(database, insert,
                         VALUES(VALUE_WHOLE(run), VALUE_WHOLE(entry->number), VALUE_TEXT(entry->text)),
                         problem);
}

bool batch_commit(Batch *batch, Database *database, int64_t run, Problem *problem) {
    size_t size = batch->size;
    batch->size = 0;
    if (size == 0)
        return true;
    if (!database_begin(database, problem))
        return false;
    sqlite3_stmt *inserts[KINDS] = {0};
    bool stored = true;
    for (size_t offset = 0; stored && offset < size;) {
        const Entry *entry = (const Entry *)(batch->bytes + offset);
        if (!inserts[entry->kind])
            inserts[entry->kind] = database_prepare(database, INSERTS[entry->kind], NULL, problem);
        stored = inserts[entry->kind] && insert_entry(database, inserts[entry->kind], run, entry, problem);
        offset += entry->size;
    }
    for (Kind kind = 0; kind < KINDS; kind++)
        sqlite3_finalize(inserts[kind]);
    return database_end(database, stored, problem);
}

void batch_destroy(Batch *batch) {
    free(batch->bytes);
}
