#include "tests/support/exercise.h"

#include "evaluators/nations/features.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/settings.h"
#include "tests/support/test.h"

enum { ROOM = 4096 }; /* for the sites, the words of the matrix, or the pairs of any decision */

Exercise exercise;

static Settings settings_of(const char *options) {
    Settings settings = settings_default(&nations_game);
    Problem problem;
    char *words = memory_printf("%s", options), *rest = words;
    for (char *name; (name = strtok_r(rest, " =", &rest));)
        assert_no_problem(settings_set(&settings, &nations_game, name, strtok_r(rest, " ", &rest), &problem),
                          &problem);
    free(words);
    return settings;
}

War *exercise_start(uint64_t seed, const char *options) {
    static uint32_t sites[ROOM], deeds[ROOM];
    static uint64_t legal[ROOM];
    exercise_end(nullptr);
    Settings settings = settings_of(options);
    exercise.shape = nations_game.shape(&settings);
    exercise.candidates = (Candidates){.sites = sites, .deeds = deeds, .legal = legal};
    exercise.war = memset(memory_aligned(exercise.shape.state_size), 0, exercise.shape.state_size);
    nations_game.start(exercise.war, &settings, seed);
    return exercise.war;
}

static void survey_all(War *war) {
    for (int city = 0; city < war->city_count; city++)
        route_survey(war, city);
}

War *exercise_start_bare(const char *options) {
    char *all_options = memory_printf("weariness=0 %s", options);
    War *war = exercise_start(0, all_options);
    for (uint64_t seed = 1; war->cities[HOME_CITY].owner != 0; seed++)
        war = exercise_start(seed, all_options);
    free(all_options);

    for (int id = 0; id < 2 * TROOP_SLOTS; id++)
        if (troop_of(war, id)->hp)
            troop_remove(war, id);
    for (uint32_t index = 0; index < grid_size(war->grid); index++) {
        if (war->plots[index] > PLOT_HALL)
            city_damage(war, grid_cell(war->grid, index), UINT8_MAX);
        if (war->plots[index] != PLOT_HALL)
            war->plots[index] = PLOT_OPEN;
    }
    for (int city = 0; city < war->city_count; city++)
        war->cities[city].river = 0;
    survey_all(war);
    return war;
}

int exercise_end(void **) {
    free(exercise.war);
    exercise.war = nullptr;
    return 0;
}

Cell exercise_cell(int city, int right, int down) {
    return war_shift(exercise.war, exercise.war->cities[city].hall, cell_at(right, down));
}

void exercise_bar(int x, PlotKind kind) {
    War *war = exercise.war;
    for (int y = 0; y < war->grid.height; y++) {
        Cell cell = cell_at(x, y);
        City *city = &war->cities[war_city_at(war, cell)];
        war->plots[grid_index(war->grid, cell)] = (uint8_t)kind;
        if (kind == PLOT_RIVER)
            city->river |= plots_only(city_plot(city, cell));
    }
    survey_all(war);
}

int exercise_troop(int nation, TroopKind kind, Cell cell, int post) {
    assert_int_equal(troop_at(exercise.war, troop_rules[kind].tier, cell), 0);
    int id = troop_create(exercise.war, nation, kind, cell);
    if (kind != TROOP_BOMBER)
        troop_post(exercise.war, id, post);
    return id;
}

void exercise_run(int ticks) {
    War *war = exercise.war;
    const Candidates *candidates = &exercise.candidates;
    war->tick_limit = war_tick(war) + ticks;
    war->schedule.over = false;
    for (Decision decision; nations_game.advance(war, &decision);) {
        exercise_ask(decision.seat, (Topic)decision.topic, decision.actor);
        uint64_t first_word = candidates->legal[0];
        int site = first_word ? __builtin_ctzll(first_word) : 64 + __builtin_ctzll(candidates->legal[1]);
        exercise_play((int)candidates->sites[site], (int)candidates->deeds[0]);
    }
}

void exercise_ask(int nation, Topic topic, int actor) {
    exercise.decision = (Decision){.seat = nation, .actor = actor, .topic = (int32_t)topic};
    nations_game.list(exercise.war, exercise.decision, &exercise.candidates);
}

static uint16_t index_of(const uint32_t *codes, uint32_t count, int code) {
    uint16_t index = 0;
    while (index < count && codes[index] != (uint32_t)code)
        index++;
    return index;
}

bool exercise_is_legal(int site, int order) {
    const Candidates *candidates = &exercise.candidates;
    uint32_t column = index_of(candidates->sites, candidates->site_count, site);
    uint32_t row = index_of(candidates->deeds, candidates->deed_count, order);
    return column < candidates->site_count && row < candidates->deed_count &&
           candidates_row(candidates, row)[column / 64] >> column % 64 & 1;
}

void exercise_play(int site, int order) {
    assert_true(exercise_is_legal(site, order));
    nations_game.play(exercise.war, exercise.decision, (Move){(uint32_t)site, (uint32_t)order});
}

float exercise_value(const char *feature, int site, int order) {
    assert_true(exercise_is_legal(site, order));
    int found = names_find(NAMES_OF(nations_evaluator.features, nations_evaluator.feature_count), feature);
    assert_true(found >= 0);
    const Candidates *candidates = &exercise.candidates;
    uint16_t site_index = index_of(candidates->sites, candidates->site_count, site);
    uint16_t deed_index = index_of(candidates->deeds, candidates->deed_count, order);

    alignas(64) static float column[ROOM];
    memset(column, 0, sizeof column);
    float *columns[256] = {};
    columns[found] = column;
    Scope scope = nations_evaluator.features[found].scope;
    nations_evaluator.fill(&(Query){.state = exercise.war,
                                    .decision = exercise.decision,
                                    .candidates = candidates,
                                    .pairs = &(Pairs){1, &site_index, &deed_index},
                                    .scope = scope,
                                    .columns = columns});
    return column[scope == SCOPE_SITE ? site_index : scope == SCOPE_DEED ? deed_index : 0];
}
