#include "db/writer.h"

#include "db/claim.h"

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
