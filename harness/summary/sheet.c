#include "harness/summary/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "db/batch.h"
#include "games/base/bounds.h"
#include "games/base/memory.h"
#include "games/base/names.h"

/* What an agent scored in a solo game, seed by seed. */
typedef struct SoloScores {
    double *points;
    size_t first, count, room; /* seeds before `first` have been dropped */
    Sameness sameness;
} SoloScores;

static SoloScores *scores_of(Sheet *sheet, int64_t agent, Role role) {
    if ((size_t)agent >= sheet->solo_count) {
        size_t count = 2 * (size_t)agent + 1;
        sheet->solo = memory_resize(sheet->solo, count, sizeof *sheet->solo);
        memset(sheet->solo + sheet->solo_count, 0, (count - sheet->solo_count) * sizeof *sheet->solo);
        sheet->solo_count = count;
    }
    if (!sheet->solo[agent][role])
        sheet->solo[agent][role] = memory_zeroed(1, sizeof(SoloScores));
    return sheet->solo[agent][role];
}

static bool add_contest(void *context, const ContestRow *row, Problem *problem) {
    Sheet *sheet = context;
    int role = names_require(names_of_list(role_names), "role", row->role, problem);
    if (role < 0)
        return problem_at(problem, "the database is damaged");
    if (role == ROLE_PAIRING && !sheet->luck)
        sheet->luck = memory_zeroed(1, sizeof *sheet->luck);
    if (sheet->line_count == sheet->line_room) {
        sheet->line_room = 2 * sheet->line_room + 1;
        sheet->lines = memory_resize(sheet->lines, sheet->line_room, sizeof *sheet->lines);
    }
    sheet->lines[sheet->line_count++] =
        (SheetLine){.role = (Role)role,
                    .a = row->a,
                    .b = row->b,
                    .point_json = memory_printf("%s", row->point_json),
                    .standing = {.seats = row->seats, .matches_per_seed = (int32_t)row->matches_per_seed}};
    return true;
}

static void add_solo_score(SoloScores *scores, const StoredMatch *match) {
    if (scores->count == scores->room) {
        scores->room = 2 * scores->room + 1;
        scores->points = memory_resize(scores->points, scores->room, sizeof *scores->points);
    }
    scores->points[scores->count++] = match->share;
    sameness_add(&scores->sameness, match);
}

/* Once a pairing has gained a sample, sets it against those that the pairing had before. */
static void note_luck(Sheet *sheet, const SheetLine *line, int64_t samples_before, double total_before) {
    const Tally *tally = &line->standing.tally;
    if (line->role == ROLE_PAIRING && samples_before > 0 && tally->samples > samples_before)
        luck_add(sheet->luck, samples_before, (size_t)line->a, (size_t)line->b,
                 tally->total - total_before - total_before / (double)samples_before);
}

static void add_match(void *context, const StoredMatch *match) {
    Sheet *sheet = context;
    if ((size_t)match->contest >= sheet->line_count)
        return; /* the run is being deleted */
    SheetLine *line = &sheet->lines[match->contest];
    endings_add(&sheet->endings, match);
    if (match->has_hash)
        distinct_add(&sheet->distinct, match->contest, match->hash);
    if (line->standing.seats == 1) {
        add_solo_score(scores_of(sheet, match->solo_agent, line->role), match);
        return;
    }
    int64_t samples = line->standing.tally.samples;
    double total = line->standing.tally.total;
    standing_add_match(&line->standing, match);
    note_luck(sheet, line, samples, total);
}

/* Agents of one role play the same seeds in the same order. This adds those that both have now played, up to
   a number of seeds in all, and says whether it got that far. */
static bool pair_solo_scores(Sheet *sheet, SheetLine *line, size_t seeds) {
    Standing *standing = &line->standing;
    const SoloScores *a = scores_of(sheet, line->a, line->role);
    const SoloScores *b = line->b < 0 ? a : scores_of(sheet, line->b, line->role);
    size_t end = least(seeds, least(a->first + a->count, b->first + b->count));
    for (size_t seed = (size_t)standing_games(standing); seed < end; seed++) {
        double total = standing->tally.total;
        standing_add_solo(standing, &a->points[seed - a->first],
                          line->b < 0 ? nullptr : &b->points[seed - b->first]);
        note_luck(sheet, line, (int64_t)seed, total);
    }
    standing->sameness = a->sameness;
    standing->sameness.varies |= b->sameness.varies;
    return end == seeds;
}

static void drop_scores_before(SoloScores *scores, size_t seed) {
    if (!scores || seed == scores->first)
        return;
    scores->count -= seed - scores->first;
    memmove(scores->points, scores->points + (seed - scores->first), scores->count * sizeof *scores->points);
    scores->first = seed;
}

/* A comparison's pairings advance together, seed by seed, as luck_add() needs. They all exist from the start,
   so a seed that all of them have counted can be dropped. In other roles, a later contest may need it. */
static void pair_solo_comparison(Sheet *sheet) {
    size_t counted = SIZE_MAX;
    for (size_t i = 0; i < sheet->line_count; i++)
        counted = least(counted, (size_t)standing_games(&sheet->lines[i].standing));
    for (bool is_whole = true; is_whole; counted += is_whole)
        for (size_t i = 0; i < sheet->line_count; i++)
            is_whole &= pair_solo_scores(sheet, &sheet->lines[i], counted + 1);
    for (size_t agent = 0; agent < sheet->solo_count; agent++)
        drop_scores_before(sheet->solo[agent][ROLE_PAIRING], counted);
}

static void pair_all_solo_scores(Sheet *sheet) {
    if (sheet->lines[0].role == ROLE_PAIRING)
        pair_solo_comparison(sheet);
    else
        for (size_t i = 0; i < sheet->line_count; i++)
            pair_solo_scores(sheet, &sheet->lines[i], SIZE_MAX);
}

bool sheet_read(Sheet *sheet, Database *database, int64_t run, int64_t matches, Problem *problem) {
    if (!query_contests(database, run, (int64_t)sheet->line_count, add_contest, sheet, problem))
        return false;
    do {
        MatchRange range = {
            .run = run,
            .first = sheet->matches,
            .end = clamp(matches, sheet->matches, sheet->matches + DATABASE_MATCHES_PER_READING)};
        if (!query_matches(database, range, add_match, sheet, problem))
            return false;
        sheet->matches = range.end;
        if (sheet->line_count && sheet->lines[0].standing.seats == 1)
            pair_all_solo_scores(sheet);
    } while (sheet->matches < matches);
    return true;
}

static TotalRow totals_of(const Standing *standing, int64_t contest) {
    return (TotalRow){.contest = contest,
                      .games = standing_games(standing),
                      .wins = standing->wins,
                      .draws = standing->draws,
                      .losses = standing->losses,
                      .score = standing->tally.samples ? tally_score(&standing->tally).value : NAN,
                      .mean_a = standing->points_a.count ? standing->points_a.value : NAN,
                      .mean_b = standing->points_b.count ? standing->points_b.value : NAN};
}

bool sheet_store_totals(Sheet *sheet, Database *database, int64_t run, Problem *problem) {
    Batch batch = {};
    for (size_t i = 0; i < sheet->line_count; i++) {
        SheetLine *line = &sheet->lines[i];
        if (line->games_in_totals == standing_games(&line->standing))
            continue;
        TotalRow row = totals_of(&line->standing, (int64_t)i);
        batch_add_totals(&batch, &row);
        line->games_in_totals = row.games;
    }
    bool stored = batch_store(&batch, database, run, problem);
    batch_destroy(&batch);
    return stored;
}

void sheet_destroy(Sheet *sheet) {
    for (size_t agent = 0; agent < sheet->solo_count; agent++)
        for (Role role = 0; role < ROLES; role++) {
            free(sheet->solo[agent][role] ? sheet->solo[agent][role]->points : nullptr);
            free(sheet->solo[agent][role]);
        }
    free(sheet->solo);
    for (size_t i = 0; i < sheet->line_count; i++)
        free(sheet->lines[i].point_json);
    free(sheet->lines);
    free(sheet->luck);
    endings_destroy(&sheet->endings);
    distinct_destroy(&sheet->distinct);
    *sheet = (Sheet){};
}
