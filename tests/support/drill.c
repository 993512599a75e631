#include "tests/support/drill.h"

#include "evaluators/tactics/tactics.h"
#include "games/base/memory.h"
#include "games/base/names.h"
#include "games/settings.h"
#include "tests/support/test.h"

enum { ROOM = 4096 }; /* for the deeds of any drill */

Drill drill;

void drill_start(uint64_t seed, const char *option, const char *value) {
    static uint32_t sites[WINDOW_CELLS], deeds[ROOM];
    static uint64_t legal[ROOM * WINDOW_CELLS / 64];
    Settings settings = settings_default(&tactics_game);
    Problem problem;
    assert_true(!option || settings_set(&settings, &tactics_game, option, value, &problem));
    drill_end(nullptr);
    drill.shape = tactics_game.shape(&settings);
    assert_in_range(drill.shape.max_deeds, 1, ROOM);
    drill.candidates = (Candidates){.sites = sites, .deeds = deeds, .legal = legal};
    drill.battle = memset(memory_aligned(drill.shape.state_size), 0, drill.shape.state_size);
    tactics_game.start(drill.battle, &settings, seed);
}

static void flip_wall(Cell cell) {
    battle_walls(drill.battle)[grid_index(drill.battle->grid, cell)] ^= 1;
    plane_flip(battle_plane(drill.battle, PLANE_GROUND), drill.battle->grid, cell);
}

void drill_start_empty(const char *option, const char *value) {
    drill_start(1, option, value);
    Battle *battle = drill.battle;
    for (uint32_t cell = 0; cell < grid_size(battle->grid); cell++)
        if (battle_walls(battle)[cell])
            flip_wall(grid_cell(battle->grid, cell));
    for (uint32_t id = 0; id < 2 * battle->units; id++)
        unit_remove(battle, id);
    drill_add(0, LEADER, 0, 0);
    drill_add(1, LEADER, battle->grid.width - 1, battle->grid.height - 1);
}

int drill_end(void **) {
    free(drill.battle);
    drill.battle = nullptr;
    return 0;
}

uint32_t drill_add(int32_t seat, ClassId class_id, int x, int y) {
    uint32_t id = battle_id(drill.battle, seat, 0);
    while (store_has(&drill.battle->store, KIND_BODY, id))
        id++;
    unit_create(drill.battle, id, class_id, cell_at(x, y));
    groups_count(&drill.battle->sides[seat], battle_squad(drill.battle, id), 1);
    return id;
}

void drill_wall(int x, int y) {
    flip_wall(cell_at(x, y));
}

void drill_turn(uint32_t id) {
    Slice slice = {battle_number(drill.battle, id), battle_number(drill.battle, id) + 1};
    drill.battle->skill_asker = NOBODY;
    assert_int_equal(turn_ask(drill.battle, battle_seat(drill.battle, id), &slice, &drill.decision),
                     TASK_ASKS);
    tactics_game.list(drill.battle, drill.decision, &drill.candidates);
}

bool drill_advance() {
    if (!tactics_game.advance(drill.battle, &drill.decision))
        return false;
    tactics_game.list(drill.battle, drill.decision, &drill.candidates);
    return true;
}

Move drill_move(Cell to, ActionId action, Cell aim) {
    Cell corner = view_corner(&drill.battle->view);
    return (Move){(uint32_t)((to.y - corner.y) * WINDOW_SIDE + to.x - corner.x), deed_code(action, aim)};
}

/* `count`, if the code is not listed. */
static uint32_t index_of(uint32_t code, const uint32_t *codes, uint32_t count) {
    uint32_t index = 0;
    while (index < count && codes[index] != code)
        index++;
    return index;
}

static uint32_t site_index(uint32_t site) {
    return index_of(site, drill.candidates.sites, drill.candidates.site_count);
}

static uint32_t deed_index(uint32_t deed) {
    return index_of(deed, drill.candidates.deeds, drill.candidates.deed_count);
}

bool drill_is_legal(Cell to, ActionId action, Cell aim) {
    Move move = drill_move(to, action, aim);
    uint32_t site = site_index(move.site), deed = deed_index(move.deed);
    return site < drill.candidates.site_count && deed < drill.candidates.deed_count &&
           candidates_row(&drill.candidates, deed)[site / 64] >> site % 64 & 1;
}

void drill_do(uint32_t id, ActionId action, Cell aim, SkillId skill) {
    Cell own = battle_body(drill.battle, id)->cell;
    drill_turn(id);
    assert_true(drill_is_legal(own, action, aim));
    tactics_game.play(drill.battle, drill.decision, drill_move(own, action, aim));
    if (skill != SKILL_NONE) {
        assert_int_equal(turn_ask(drill.battle, drill.decision.seat, &(Slice){}, &drill.decision), TASK_ASKS);
        assert_true(drill.decision.follow_up);
        tactics_game.list(drill.battle, drill.decision, &drill.candidates);
        assert_in_range(deed_index(skill), 1, drill.candidates.deed_count - 1);
        tactics_game.play(drill.battle, drill.decision, (Move){.deed = skill});
    }
    combat_act(drill.battle, id);
}

static int feature_named(const char *name) {
    int feature = names_find(NAMES_OF(tactics_evaluator.features, tactics_evaluator.feature_count), name);
    assert_true(feature >= 0);
    return feature;
}

static const float *fill(int feature, const Pairs *pairs) {
    alignas(64) static float column[ROOM];
    memset(column, 0, sizeof column); /* what a feature counts as outside its topics */
    float *columns[128] = {};
    columns[feature] = column;
    tactics_evaluator.fill(&(Query){.state = drill.battle,
                                    .decision = drill.decision,
                                    .candidates = &drill.candidates,
                                    .pairs = pairs,
                                    .scope = tactics_evaluator.features[feature].scope,
                                    .columns = columns});
    return column;
}

const float *drill_column(const char *feature) {
    return fill(feature_named(feature), nullptr);
}

int drill_value(const char *feature, Move move) {
    uint16_t site = (uint16_t)site_index(move.site), deed = (uint16_t)deed_index(move.deed);
    assert_in_range(deed, 0, drill.candidates.deed_count - 1);
    Scope scope = tactics_evaluator.features[feature_named(feature)].scope;
    const float *column = fill(feature_named(feature), &(Pairs){1, &site, &deed});
    return (int)column[scope == SCOPE_SITE ? site : scope == SCOPE_DEED ? deed : 0];
}
