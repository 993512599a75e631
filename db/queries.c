#include "db/queries.h"

#include <inttypes.h>
#include <stdlib.h>

#include "games/base/bounds.h"

/* A run that nobody claims is not running: its process died before it could say so. */
#define RUN_FIELDS                                                                               \
    "'run', run, 'command', command, 'command_line', command_line, 'game', game, 'seed', seed, " \
    "'status', iif(status = 'running' AND NOT is_claimed(run), 'interrupted', status), "         \
    "'started', started, 'finished', finished, 'matches', " QUERY_MATCH_COUNT

bool query_find_run(Database *database, int64_t *run, Problem *problem) {
    int64_t wanted = *run;
    if (!database_whole(database, "SELECT max(run) FROM run_rows WHERE run = ?1 OR ?1 = 0",
                        VALUES(VALUE_WHOLE(wanted)), run, problem))
        return false;
    if (*run == 0 && wanted == 0)
        return problem_input(problem, "%s: there are no runs here yet; try 'kumite compare puzzle'",
                             database->path);
    return *run > 0 || problem_input(problem, "%s: there is no run %" PRId64 "; 'kumite runs' lists them",
                                     database->path, wanted);
}

bool query_check_whole(Database *database, int64_t run, Problem *problem) {
    int64_t is_whole = 0;
    return database_whole(database, "SELECT status <> 'deleting' FROM run_rows WHERE run = ?",
                          VALUES(VALUE_WHOLE(run)), &is_whole, problem) &&
           (is_whole ||
            problem_input(problem, "run %" PRId64 " is partly deleted; 'kumite delete' removes the rest",
                          run));
}

char *query_runs(Database *database, Problem *problem) {
    return database_text(database,
                         "SELECT json_group_array(json_object(" RUN_FIELDS
                         ")) FROM (SELECT * FROM run_rows ORDER BY run) r",
                         nullptr, problem);
}

char *query_run(Database *database, int64_t run, Problem *problem) {
    return database_text(database,
                         "SELECT json_object(" RUN_FIELDS
                         ", 'options', json(options), 'details', json(details)) "
                         "FROM run_rows r WHERE run = ?",
                         VALUES(VALUE_WHOLE(run)), problem);
}

char *query_agents(Database *database, int64_t run, Problem *problem) {
    return database_text(
        database,
        "SELECT json_group_array(name) FROM (SELECT name FROM agent_rows WHERE run = ? ORDER BY agent)",
        VALUES(VALUE_WHOLE(run)), problem);
}

bool query_match_count(Database *database, int64_t run, int64_t *count, Problem *problem) {
    return database_whole(database, "SELECT " QUERY_MATCH_COUNT " FROM run_rows r WHERE run = ?",
                          VALUES(VALUE_WHOLE(run)), count, problem);
}

bool query_contests(Database *database, int64_t run, int64_t first,
                    bool (*visit)(void *context, const ContestRow *row, Problem *problem), void *context,
                    Problem *problem) {
    sqlite3_stmt *rows =
        database_prepare(database,
                         "SELECT contest, role, a, coalesce(b, -1), seats, matches_per_seed, point "
                         "FROM contest_rows WHERE run = ? AND contest >= ? ORDER BY contest",
                         VALUES(VALUE_WHOLE(run), VALUE_WHOLE(first)), problem);
    if (!rows)
        return false;
    int status = SQLITE_ROW;
    while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
        ContestRow row = {.contest = sqlite3_column_int64(rows, 0),
                          .role = database_text_at(rows, 1),
                          .a = sqlite3_column_int64(rows, 2),
                          .b = sqlite3_column_int64(rows, 3),
                          .seats = sqlite3_column_int(rows, 4),
                          .matches_per_seed = (uint32_t)sqlite3_column_int(rows, 5),
                          .point_json = database_text_at(rows, 6)};
        if (!visit(context, &row, problem)) {
            sqlite3_finalize(rows);
            return false;
        }
    }
    return database_finish(database, rows, status, problem);
}

char *query_checkpoints(Database *database, int64_t run, Problem *problem) {
    return database_text(database,
                         "SELECT json_group_array(json_object('games', games, 'weights', json(weights))) "
                         "FROM (SELECT * FROM checkpoint_rows WHERE run = ? ORDER BY games)",
                         VALUES(VALUE_WHOLE(run)), problem);
}

/* A seat of the match ?1:?2. %!.17g gives every digit of a weight. */
#define SEAT_OF_MATCH                                                                                   \
    "json_object('name', iif(agent < 0, 'proposal ' || -agent, name), 'definition', definition, "       \
    "  'proposal', iif(agent >= 0, NULL, json(("                                                        \
    "    SELECT json_group_object(x.name, json(printf('%!.17g', v.value * x.unit))) "                   \
    "    FROM proposal_rows p, json_each(p.steps) v JOIN axis_rows x ON x.run = ?1 AND x.axis = v.key " \
    "    WHERE p.run = ?1 AND p.proposal = -agent))))"

static const char MATCH[] =
    "SELECT json_object('game', game, 'rules_version', rules_version, 'options', json(options), "
    "  'details', json(details), 'point', json(point), 'seed', m.seed, 'hash', m.hash, 'ending', ending, "
    "  'inputs', json(inputs), "
    "  'decisions', (SELECT decisions FROM seat_rows WHERE run = ?1 AND match = ?2 AND seat = 0), "
    "  'seats', (SELECT json_group_array(" SEAT_OF_MATCH ") FROM ("
    "    SELECT s.agent, name, definition "
    "    FROM seat_rows s JOIN agent_rows a ON a.run = ?1 AND a.agent = max(s.agent, 0) "
    "    WHERE s.run = ?1 AND s.match = ?2 ORDER BY seat))) "
    "FROM match_rows m JOIN run_rows USING (run) JOIN contest_rows USING (run, contest) "
    "LEFT JOIN input_rows USING (run, match) WHERE run = ?1 AND match = ?2";

char *query_match(Database *database, int64_t run, int64_t match, Problem *problem) {
    char *text = database_text(database, MATCH, VALUES(VALUE_WHOLE(run), VALUE_WHOLE(match)), problem);
    if (!text || *text)
        return text;
    free(text);
    int64_t count = 0;
    if (query_match_count(database, run, &count, problem))
        problem_input(problem, "run %" PRId64 " has no match %" PRId64 "; it has %" PRId64 ", counted from 0",
                      run, match, count);
    return nullptr;
}

#define PEOPLE_OF_THE_GAME \
    "FROM people_results " \
    "WHERE (game, rules_version) = (SELECT game, rules_version FROM run_rows WHERE run = ?1) "

static const char PEOPLE[] =
    "SELECT json_group_array(json(record)) FROM ("
    "  SELECT json_object('person', person, 'against', against, 'variant', variant, "
    "    'wins', sum(outcome = 1), 'draws', sum(rank = 1 AND outcome < 1), 'losses', sum(rank > 1), "
    "    'outcomes', json_group_array(outcome)) AS record " PEOPLE_OF_THE_GAME "AND against IS NOT NULL "
    "  GROUP BY person, variant, against, against_hash ORDER BY person, variant, min(run))";

char *query_people(Database *database, int64_t run, Problem *problem) {
    return database_text(database, PEOPLE, VALUES(VALUE_WHOLE(run)), problem);
}

static const char RANKINGS[] =
    "SELECT json_group_array(json_object('difficulty', difficulty, 'variant', variant, 'place', place, "
    "  'person', person, 'score', score, 'match', run || ':' || match)) FROM ("
    "  SELECT *, rank() OVER (PARTITION BY difficulty, variant ORDER BY score DESC) AS place, "
    "    row_number() OVER (PARTITION BY difficulty, variant ORDER BY score DESC, run, match) AS line "
    "  " PEOPLE_OF_THE_GAME "AND against IS NULL ORDER BY variant, difficulty, line) "
    "WHERE line <= 10 OR run = ?1";

char *query_rankings(Database *database, int64_t run, Problem *problem) {
    return database_text(database, RANKINGS, VALUES(VALUE_WHOLE(run)), problem);
}

/* Either all of a run's contests are solo, or none is. */
static const char MATCHES[] =
    "SELECT contest, seating, share, hash, ticks, ending, "
    "  iif((SELECT seats FROM contest_rows WHERE run = ?1 AND contest = 0) > 1, 0, "
    "      (SELECT agent FROM seat_rows s WHERE s.run = ?1 AND s.match = m.match AND seat = 0)) "
    "FROM match_rows m WHERE run = ?1 AND match >= ?2 AND match < ?3 "
    "  AND contest NOT IN (SELECT contest FROM contest_rows WHERE run = ?1 AND role = 'search') "
    "ORDER BY match";

static StoredMatch match_at(sqlite3_stmt *rows) {
    return (StoredMatch){.contest = sqlite3_column_int64(rows, 0),
                         .seating = (uint32_t)sqlite3_column_int(rows, 1),
                         .share = sqlite3_column_double(rows, 2),
                         .has_hash = sqlite3_column_type(rows, 3) != SQLITE_NULL,
                         .hash = (uint64_t)sqlite3_column_int64(rows, 3),
                         .ticks = sqlite3_column_int64(rows, 4),
                         .ending = database_text_at(rows, 5),
                         .solo_agent = sqlite3_column_int64(rows, 6)};
}

bool query_matches(Database *database, MatchRange range,
                   void (*visit)(void *context, const StoredMatch *match), void *context, Problem *problem) {
    for (int64_t first = range.first; first < range.end; first += DATABASE_MATCHES_PER_READING) {
        int64_t end = least(first + DATABASE_MATCHES_PER_READING, range.end);
        sqlite3_stmt *rows = database_prepare(
            database, MATCHES, VALUES(VALUE_WHOLE(range.run), VALUE_WHOLE(first), VALUE_WHOLE(end)), problem);
        if (!rows)
            return false;
        int status = SQLITE_ROW;
        while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
            StoredMatch match = match_at(rows);
            visit(context, &match);
        }
        if (!database_finish(database, rows, status, problem))
            return false;
    }
    return true;
}
