#include "db/recall.h"

#include <inttypes.h>

#include "db/queries.h"

char *recall_run(Database *database, int64_t run, Problem *problem) {
    return database_text(
        database,
        "SELECT json_object('status', status, 'words', json(words), 'game', game, "
        "'rules_version', rules_version, 'seed', seed, 'options', json(options), 'details', json(details), "
        "'agents', (SELECT count(*) FROM agent_rows WHERE run = ?1), "
        "'contests', (SELECT count(*) FROM contest_rows WHERE run = ?1), 'matches', " QUERY_MATCH_COUNT ") "
        "FROM run_rows r WHERE run = ?1",
        VALUES(VALUE_WHOLE(run)), problem);
}

char *recall_folder(Database *database, int64_t run, Problem *problem) {
    return database_text(database, "SELECT folder FROM run_rows WHERE run = ?", VALUES(VALUE_WHOLE(run)),
                         problem);
}

char *recall_definition(Database *database, int64_t run, int64_t agent, Problem *problem) {
    return database_text(database, "SELECT definition FROM agent_rows WHERE run = ? AND agent = ?",
                         VALUES(VALUE_WHOLE(run), VALUE_WHOLE(agent)), problem);
}

char *recall_point(Database *database, int64_t run, const ContestRow *row, Problem *problem) {
    return database_text(database,
                         "SELECT point FROM contest_rows WHERE run = ? AND contest = ? "
                         "AND (role, a, coalesce(b, -1), seats, matches_per_seed) = (?, ?, ?, ?, ?)",
                         VALUES(VALUE_WHOLE(run), VALUE_WHOLE(row->contest), VALUE_TEXT(row->role),
                                VALUE_WHOLE(row->a), VALUE_WHOLE(row->b), VALUE_WHOLE(row->seats),
                                VALUE_WHOLE(row->matches_per_seed)),
                         problem);
}

bool recall_sources(Database *database, int64_t run, int64_t agent,
                    bool (*visit)(void *context, const SourceRow *row, Problem *problem), void *context,
                    Problem *problem) {
    sqlite3_stmt *rows = database_prepare(database,
                                          "SELECT name, label, folder, path, text FROM source_rows "
                                          "WHERE run = ? AND agent = ? ORDER BY depth DESC",
                                          VALUES(VALUE_WHOLE(run), VALUE_WHOLE(agent)), problem);
    if (!rows)
        return false;
    int status = SQLITE_ROW;
    while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
        SourceRow row = {.name = database_text_at(rows, 0),
                         .label = database_text_at(rows, 1),
                         .folder = database_text_at(rows, 2),
                         .path = database_text_at(rows, 3),
                         .text = database_text_at(rows, 4)};
        if (!visit(context, &row, problem)) {
            sqlite3_finalize(rows);
            return false;
        }
    }
    return database_finish(database, rows, status, problem);
}

/* With matches as the outer loop, SQLite would search the whole range of seats for each. */
static const char SEATS[] =
    "SELECT s.match, seat, agent, rank, score, decisions, candidates, "
    "  iif(agent < 0, (SELECT steps FROM proposal_rows WHERE run = ?1 AND proposal = -agent), NULL), "
    "  contest, seed, seating, share, ticks, ending, hash "
    "FROM seat_rows s CROSS JOIN match_rows m ON m.run = ?1 AND m.match = s.match "
    "WHERE s.run = ?1 AND s.match >= ?2 ORDER BY s.match, seat";

static void read_row(Recall *recall) {
    sqlite3_stmt *rows = recall->rows;
    recall->seat = (SeatRow){.match = sqlite3_column_int64(rows, 0),
                             .seat = sqlite3_column_int(rows, 1),
                             .agent = sqlite3_column_int64(rows, 2),
                             .rank = sqlite3_column_int(rows, 3),
                             .score = sqlite3_column_double(rows, 4),
                             .decisions = (uint64_t)sqlite3_column_int64(rows, 5),
                             .candidates = (uint64_t)sqlite3_column_int64(rows, 6)};
    recall->steps_json = database_text_at(rows, 7);
    recall->match = (MatchRow){.match = recall->seat.match,
                               .contest = sqlite3_column_int64(rows, 8),
                               .seed = (uint64_t)sqlite3_column_int64(rows, 9),
                               .seating = (uint32_t)sqlite3_column_int(rows, 10),
                               .share = sqlite3_column_double(rows, 11),
                               .ticks = sqlite3_column_int64(rows, 12),
                               .ending = database_text_at(rows, 13),
                               .lacks_hash = sqlite3_column_type(rows, 14) == SQLITE_NULL,
                               .hash = (uint64_t)sqlite3_column_int64(rows, 14)};
}

static bool is_at(const Recall *recall, int64_t match, int32_t seat) {
    return recall->rows && recall->seat.match == match && recall->seat.seat == seat;
}

bool recall_seat(Recall *recall, int64_t match, int32_t seat, Problem *problem) {
    if (is_at(recall, match, seat))
        return true;
    if (seat == 0 && match % DATABASE_MATCHES_PER_READING == 0)
        recall_rest(recall);
    if (!recall->rows)
        recall->rows = database_prepare(recall->database, SEATS,
                                        VALUES(VALUE_WHOLE(recall->run), VALUE_WHOLE(match)), problem);
    if (!recall->rows)
        return false;
    int status = sqlite3_step(recall->rows);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        return database_failed(recall->database, problem);
    read_row(recall);
    return (status == SQLITE_ROW && is_at(recall, match, seat)) ||
           problem_failed(problem, "%s: match %" PRId64 " of run %" PRId64 " is missing, or has lost a seat",
                          recall->database->path, match, recall->run);
}

void recall_rest(Recall *recall) {
    sqlite3_finalize(recall->rows);
    recall->rows = nullptr;
}
