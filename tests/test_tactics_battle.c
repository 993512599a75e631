/* The battle of `tactics` as a whole: fields, clocks, groups, paths, endings and what is hidden. */

#include "games/base/memory.h"
#include "tests/support/drill.h"
#include "tests/support/test.h"

/* Units walk down `goal_distance` and do nothing else. Groups carry on. */
static Move march() {
    if (drill.decision.topic != TOPIC_UNIT)
        return (Move){};
    const float *distance = drill_column("goal_distance");
    static Random ties;
    uint32_t best = UINT32_MAX;
    for (uint32_t site = 0; site < drill.candidates.site_count; site++)
        if (drill.candidates.legal[site / 64] >> site % 64 & 1) {
            uint32_t key = (uint32_t)distance[site] << 16 | random_below(&ties, 256) << 8 | site;
            best = key < best ? key : best;
        }
    return (Move){drill.candidates.sites[best & 0xFF], drill.candidates.deeds[0]};
}

/* False if the battle ends first. */
static bool march_until(int tick) {
    while (drill_advance()) {
        tactics_game.play(drill.battle, drill.decision, march());
        if (battle_tick(drill.battle) >= tick)
            return true;
    }
    return false;
}

static void every_field_is_symmetric_and_has_room_for_its_armies(void **) {
    const char *sizes[] = {"4", "9", "64", "65", "73", "200", "639", "640"};
    for (uint64_t seed = 0; seed < 4 * COUNT_OF(sizes); seed++) {
        drill_start(seed, "units", sizes[seed % COUNT_OF(sizes)]);
        const Battle *battle = drill.battle;
        const uint8_t *walls = battle_walls(battle);
        uint32_t cells = grid_size(battle->grid), wall_count = 0;
        for (uint32_t cell = 0; cell < cells; cell++) {
            assert_int_equal(walls[cell], walls[cells - 1 - cell]);
            wall_count += walls[cell];
        }
        assert_in_range(wall_count, cells / 50, cells / 4);
        assert_true(cells * 64 >= 60 * 30 * battle->units);
        for (uint32_t id = 0; id < 2 * battle->units; id++) {
            Cell cell = battle_body(battle, id)->cell;
            assert_true(grid_contains(battle->grid, cell) && !walls[grid_index(battle->grid, cell)]);
            assert_int_equal(*battle_occupant(battle, cell), id);
        }
    }
}

static void a_slice_of_the_units_decides_in_each_tick(void **) {
    drill_start(1, nullptr, nullptr);
    int in_tick[26] = {}, last[128] = {};
    while (drill_advance() && battle_tick(drill.battle) < 26) {
        int tick = battle_tick(drill.battle);
        if (drill.decision.topic == TOPIC_UNIT) {
            assert_in_range(++in_tick[tick], 1, 10);
            assert_true(tick < 13 || last[drill.decision.actor] == tick - 13);
            last[drill.decision.actor] = tick;
        }
        tactics_game.play(drill.battle, drill.decision, march());
    }
    for (int id = 0; id < 128; id++)
        assert_in_range(last[id], 13, 25);
}

static void a_whole_army_gets_through_the_passes(void **) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        drill_start(seed, "banners", "off");
        Battle *battle = drill.battle;
        int32_t seat = (int32_t)(seed % 2);
        uint32_t place = PLACE_LEFT + (uint32_t)(seed / 2 % 4);
        for (uint32_t number = 1; number < battle->units; number++)
            unit_remove(battle, battle_id(battle, !seat, number));
        groups_order(battle, !seat, ARMY, PLACE_HOME);
        groups_order(battle, seat, ARMY, place);
        assert_true(march_until(700));
        for (uint32_t number = 0; number < battle->units; number++) {
            Cell cell = battle_body(battle, battle_id(battle, seat, number))->cell;
            assert_in_range(battle_route_steps(battle, place_for(seat, place), cell), 0, 14);
        }
    }
}

static void an_order_reaches_all_under_the_group_and_nobody_else(void **) {
    drill_start(1, nullptr, nullptr);
    const Group *groups = drill.battle->sides[1].groups;
    Decision order = {.seat = 1, .actor = ARMY, .topic = TOPIC_ORDER};
    tactics_game.play(drill.battle, order, (Move){.deed = ORDER_MARCH + PLACE_HOME});
    order.actor = FIRST_WING + 1;
    tactics_game.play(drill.battle, order, (Move){.deed = ORDER_MARCH + PLACE_RAID});
    for (uint32_t squad = FIRST_SQUAD; squad < drill.battle->group_count; squad++)
        assert_int_equal(groups[squad].place, groups[squad].parent == order.actor ? PLACE_RAID : PLACE_HOME);
    assert_int_equal(drill.battle->sides[0].groups[FIRST_SQUAD].place, PLACE_CENTRE);
}

static void a_broken_squad_nests_in_the_nearest_whole_one(void **) {
    for (int on = 0; on < 2; on++) {
        drill_start(1, "regroup", on ? "on" : "off");
        Battle *battle = drill.battle;
        const Group *groups = battle->sides[0].groups;
        uint32_t broken = FIRST_SQUAD + 1, neighbour = broken + 3;
        for (uint32_t id = SQUAD_SIZE + REGROUP_SIZE; id < 2 * SQUAD_SIZE; id++)
            unit_remove(battle, id);
        assert_true(march_until(10));
        groups_order(battle, 0, neighbour, PLACE_RAID);
        assert_int_equal(groups[broken].place == PLACE_RAID, on);
        assert_int_equal(groups[neighbour].living, SQUAD_SIZE + on * REGROUP_SIZE);
        assert_int_equal(groups[ARMY].living, battle->units - SQUAD_SIZE + REGROUP_SIZE);
    }
}

static void assert_ending(const char *ending, int32_t rank_0, int32_t rank_1) {
    assert_false(march_until(INT32_MAX));
    Outcome outcome;
    tactics_game.outcome(drill.battle, &outcome);
    assert_string_equal(outcome.ending, ending);
    assert_int_equal(outcome.rank[0], rank_0);
    assert_int_equal(outcome.rank[1], rank_1);
}

static void a_battle_ends_by_its_leader_its_banners_or_the_clock(void **) {
    drill_start_empty(nullptr, nullptr);
    drill.battle->sides[1].points = 100;
    uint32_t leader = battle_id(drill.battle, 1, 0);
    Cell cell = battle_body(drill.battle, leader)->cell;
    battle_vitals(drill.battle, leader)->hp = 1;
    drill_do(drill_add(0, KNIGHT, cell.x - 1, cell.y), ACTION_SWORD, cell, SKILL_NONE);
    assert_ending("leader slain", 1, 2);

    drill_start(1, "units", "4");
    groups_order(drill.battle, 0, ARMY, PLACE_HOME);
    assert_ending("banners", 2, 1);
    assert_in_range(drill.battle->sides[1].points - drill.battle->points_to_win, 0, MAJORITY_POINTS);

    drill_start(1, "time_limit", "2");
    assert_ending("time limit", 1, 1);
    assert_int_equal(battle_tick(drill.battle), 20);
}

static void forgetting_leaves_no_trace_of_what_was_hidden(void **) {
    drill_start(3, "sight", "line");
    assert_true(march_until(200) && drill_advance());
    Battle *battle = drill.battle, *other = memory_aligned(drill.shape.state_size);
    int32_t seat = drill.decision.seat;
    Battle *before = memcpy(memory_aligned(drill.shape.state_size), battle, drill.shape.state_size);
    memcpy(other, battle, drill.shape.state_size);
    tactics_game.forget(other, seat, 7);
    uint32_t moved = 0, kept = 0;
    for (uint32_t id = 0; id < 2 * battle->units; id++) {
        bool same = cell_equals(battle_body(other, id)->cell, battle_body(before, id)->cell);
        bool spotted =
            battle_seat(before, id) != seat && battle_marks(before, id)->spotted_until > battle_tick(before);
        assert_true(same || (battle_seat(before, id) != seat && !spotted));
        moved += !same;
        kept += spotted;
    }
    assert_true(moved > 0 && kept > 0);
    tactics_game.forget(other, seat, 8);
    tactics_game.forget(battle, seat, 8);
    assert_memory_equal(battle, other, drill.shape.state_size);
    free(other);
    free(before);
}

/* Lists and features read the view, so this is what keeps an agent honest. */
static void a_unit_finds_the_same_view_whatever_is_hidden(void **) {
    for (uint64_t model = 0; model < 3; model++) {
        drill_start(model, "sight", sight_labels[model]);
        Battle *copy = memory_aligned(drill.shape.state_size);
        const View *view = &drill.battle->view;
        uint32_t sightings = 0;
        for (int tick = 100; tick < 300; tick += 3) {
            assert_true(march_until(tick) && drill_advance());
            if (drill.decision.topic == TOPIC_UNIT) {
                memcpy(copy, drill.battle, drill.shape.state_size);
                tactics_game.forget(copy, drill.decision.seat, (uint64_t)tick);
                search_around(copy, (uint32_t)drill.decision.actor);
                assert_true(
                    window_is_empty((copy->view.reach ^ view->reach) | (copy->view.vacant ^ view->vacant)));
                assert_int_equal(copy->view.enemies.count, view->enemies.count);
                assert_memory_equal(copy->view.enemies.ids, view->enemies.ids,
                                    view->enemies.count * sizeof(uint16_t));
                sightings += view->enemies.count;
            }
            tactics_game.play(drill.battle, drill.decision, march());
        }
        assert_true(sightings > 100);
        free(copy);
    }
}

static void a_move_is_drawn_as_a_slide(void **) {
    drill_start_empty(nullptr, nullptr);
    drill_turn(drill_add(0, RIDER, 10, 10));
    tactics_game.play(drill.battle, drill.decision,
                      drill_move(cell_at(13, 10), ACTION_WAIT, cell_at(10, 10)));
    CanvasCell cells[60 * 30] = {};
    Canvas canvas = {.width = 60, .height = 30, .cells = cells};
    tactics_game.draw(drill.battle, &canvas);
    const Sprite *rider = &canvas.sprites[drill.decision.actor];
    assert_string_equal(rider->text, "R");
    assert_int_equal(rider->spot.x, 13);
    assert_int_equal(rider->slide_ticks, 13);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_symmetric_and_has_room_for_its_armies),
        cmocka_unit_test(a_slice_of_the_units_decides_in_each_tick),
        cmocka_unit_test(a_whole_army_gets_through_the_passes),
        cmocka_unit_test(an_order_reaches_all_under_the_group_and_nobody_else),
        cmocka_unit_test(a_broken_squad_nests_in_the_nearest_whole_one),
        cmocka_unit_test(a_battle_ends_by_its_leader_its_banners_or_the_clock),
        cmocka_unit_test(forgetting_leaves_no_trace_of_what_was_hidden),
        cmocka_unit_test(a_unit_finds_the_same_view_whatever_is_hidden),
        cmocka_unit_test(a_move_is_drawn_as_a_slide),
    };
    return cmocka_run_group_tests(tests, nullptr, drill_end);
}
