/* The features of `tactics`, in positions whose values can be worked out by hand. */

#include "tests/support/drill.h"
#include "tests/support/test.h"

static const Cell HERE = {20, 10};

static int at_site(const char *feature, int x, int y) {
    assert_true(drill_is_legal(cell_at(x, y), ACTION_WAIT, HERE));
    return drill_value(feature, drill_move(cell_at(x, y), ACTION_WAIT, HERE));
}

static int of_deed(const char *feature, ActionId action, int x, int y) {
    return drill_value(feature, drill_move(HERE, action, cell_at(x, y)));
}

static void gaps_are_measured_round_walls_and_enemies(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t knight = drill_add(0, KNIGHT, HERE.x, HERE.y);
    drill_add(1, MAGE, 24, 10);
    drill_add(1, KNIGHT, 17, 10);
    drill_turn(knight);
    assert_int_equal(at_site("weakest_gap", 21, 10), 2);
    assert_int_equal(at_site("enemy_gap", 19, 10), 1);
    assert_int_equal(at_site("range_error", 19, 10), 1);
    for (int y = 8; y <= 12; y++)
        drill_wall(22, y);
    drill_turn(knight);
    assert_int_equal(at_site("weakest_gap", 21, 10), 7);
    assert_int_equal(at_site("weakest_gap", 20, 8), 6);
    drill_add(1, KNIGHT, 22, 7);
    drill_turn(knight);
    assert_int_equal(at_site("weakest_gap", 20, 8), 8);
    assert_int_equal(at_site("weakest_gap", 20, 12), 6);
}

static void the_threat_map_adds_up_what_could_strike_a_cell(void **) {
    drill_start_empty(nullptr, nullptr);
    drill_add(1, KNIGHT, 23, 10);
    drill_add(1, ARCHER, 26, 10);
    uint32_t mage = drill_add(0, MAGE, HERE.x, HERE.y);
    battle_vitals(drill.battle, mage)->hp = 50;
    drill_turn(mage);
    int sword = tactics_actions[ACTION_SWORD].damage, bow = tactics_actions[ACTION_BOW].damage;
    assert_int_equal(at_site("threat", 20, 10), sword + bow);
    assert_int_equal(at_site("threat", 19, 10), bow);
    assert_int_equal(at_site("threat", 18, 10), 0);
    assert_int_equal(at_site("danger", 19, 10), 2 * bow);
    assert_int_equal(at_site("exposure", 20, 10), 0);
    assert_int_equal(at_site("exposure", 22, 10), sword + bow);
    assert_int_equal(at_site("leader_threat", 20, 10), 0);

    unit_remove(drill.battle, mage);
    unit_lift(drill.battle, 0);
    unit_put(drill.battle, 0, HERE);
    drill_turn(0);
    assert_int_equal(at_site("leader_threat", 19, 10), bow - tactics_classes[LEADER].armour);
}

static void the_distance_to_the_enemy_is_weighed_by_class_and_by_the_odds(void **) {
    drill_start_empty(nullptr, nullptr);
    drill_add(1, KNIGHT, 24, 10);
    drill_add(1, KNIGHT, 25, 10);
    drill_add(1, KNIGHT, 26, 10);
    uint32_t rider = drill_add(0, RIDER, HERE.x, HERE.y);
    drill_turn(rider);
    assert_int_equal(at_site("enemy_distance", 19, 11), 6);
    assert_int_equal(at_site("melee_distance", 19, 11), 6);
    assert_int_equal(at_site("retreat", 19, 11), 6 * (3 - 1) / (3 + 1));

    /* Three enemies at a third of their HP count as one. */
    for (uint32_t number = 1; number <= 3; number++)
        battle_vitals(drill.battle, battle_id(drill.battle, 1, number))->hp =
            (int16_t)(66 + 2 * (number == 1));
    unit_remove(drill.battle, rider);
    drill_add(0, KNIGHT, 15, 10);
    drill_add(0, KNIGHT, 15, 11);
    drill_add(0, KNIGHT, 12, 10);
    drill_turn(drill_add(0, HEALER, HERE.x, HERE.y));
    assert_int_equal(at_site("melee_distance", 19, 11), 0);
    assert_int_equal(at_site("retreat", 19, 11), 6 * (1 - 3) / (1 + 3));
}

static void the_odds_leave_out_enemies_that_only_allies_see(void **) {
    drill_start_empty("sight", "shared");
    drill_add(1, KNIGHT, 24, 10);
    battle_marks(drill.battle, drill_add(1, KNIGHT, 30, 10))->spotted_until = 10;
    battle_marks(drill.battle, drill_add(1, KNIGHT, 31, 10))->spotted_until = 10;
    drill_turn(drill_add(0, KNIGHT, HERE.x, HERE.y));
    assert_int_equal(at_site("enemies_seen", 19, 11), 3);
    assert_int_equal(at_site("retreat", 19, 11), 0);
}

static void lagging_and_straying_count_only_with_no_enemy_in_sight(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t knight = drill_add(0, KNIGHT, HERE.x, HERE.y);
    drill_turn(knight);
    assert_true(at_site("goal_distance", 19, 10) > 0);
    assert_int_equal(at_site("lagging", 19, 10), at_site("goal_distance", 19, 10));
    assert_int_equal(at_site("straying", 19, 10), 29);
    drill_add(1, KNIGHT, 26, 10);
    drill_turn(knight);
    assert_int_equal(at_site("lagging", 19, 10), 0);
    assert_int_equal(at_site("straying", 19, 10), 0);
}

static void a_threat_is_shared_among_those_in_its_reach(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t enemy = drill_add(1, KNIGHT, 23, 10), mage = drill_add(0, MAGE, HERE.x, HERE.y);
    int sword = tactics_actions[ACTION_SWORD].damage;
    drill_add(0, KNIGHT, 18, 10);
    drill_turn(mage);
    assert_int_equal(at_site("shared_threat", 20, 10), sword);
    assert_int_equal(at_site("shared_threat", 19, 10), 0);
    drill_add(0, KNIGHT, 23, 12);
    drill_turn(mage);
    assert_int_equal(at_site("shared_threat", 20, 10), sword / 2);
    battle_vitals(drill.battle, enemy)->chilled_until = 100;
    drill_turn(mage);
    assert_int_equal(at_site("shared_threat", 20, 10), sword / 4);
}

/* Plays up to the next turn of `id`. The others stand still, and `attacker` strikes at it. */
static void await_turn(uint32_t id, uint32_t attacker) {
    while (drill_advance() && (drill.decision.topic != TOPIC_UNIT || drill.decision.actor != (int32_t)id)) {
        Move move = {};
        if (drill.decision.topic == TOPIC_UNIT) {
            Cell own = drill.battle->view.centre;
            move = drill.decision.actor == (int32_t)attacker ? drill_move(own, ACTION_SWORD, HERE)
                                                             : drill_move(own, ACTION_WAIT, own);
        }
        tactics_game.play(drill.battle, drill.decision, move);
    }
}

/* One knight stands while another strikes at it, through every phase of the two clocks. `counts` tallies the
   turns by how many blows fell. */
static void assert_forecasts_come_true(int own_number, int enemy_number, int counts[3]) {
    drill_start_empty("banners", "off");
    for (int number = 1; number < own_number; number++)
        drill_add(0, KNIGHT, 5, number);
    for (int number = 1; number < enemy_number; number++)
        drill_add(1, KNIGHT, 50, number);
    uint32_t id = drill_add(0, KNIGHT, HERE.x, HERE.y), enemy = drill_add(1, KNIGHT, 21, 10);
    Vitals *vitals = battle_vitals(drill.battle, id);
    await_turn(id, enemy);
    for (int turn = 0; turn <= 10; turn++) {
        bool is_sure = at_site("sure_danger", 20, 10) > 0, is_pending = at_site("pending_danger", 20, 10) > 0;
        assert_int_equal(at_site("pending_danger", 19, 10), 0);
        tactics_game.play(drill.battle, drill.decision, drill_move(HERE, ACTION_WAIT, HERE));
        await_turn(id, enemy);
        int lost = tactics_classes[KNIGHT].hp - vitals->hp,
            blows = (lost > 0) + (lost > 30) /* one takes 16 to 24 HP */;
        vitals->hp = tactics_classes[KNIGHT].hp;
        if (turn > 0) {
            assert_int_equal(blows, is_sure + is_pending);
            counts[blows]++;
        }
    }
}

static void sure_and_pending_danger_are_the_blows_that_fall_before_the_next_turn(void **) {
    int counts[3] = {};
    for (int own = 1; own < 28; own += 9)
        for (int enemy = 1; enemy < 28; enemy += 6)
            assert_forecasts_come_true(own, enemy, counts);
    assert_true(counts[0] > 0 && counts[1] > 0 && counts[2] > 0);
}

/* Everybody stands still. Each unit's turn foretells the next one of some enemy. */
static void assert_turns_are_foretold(const char *option, const char *value) {
    drill_start(1, option, value);
    const Battle *battle = drill.battle;
    int due[2 * TACTICS_MAX_UNITS] = {}, checked = 0;
    for (uint32_t count = 0; count < 1000 && drill_advance(); count++) {
        Move move = {};
        if (drill.decision.topic == TOPIC_UNIT) {
            int32_t id = drill.decision.actor, seat = drill.decision.seat;
            assert_true(due[id] == 0 || due[id] == battle_tick(battle));
            checked += due[id] != 0;
            due[id] = 0;
            uint32_t enemy = battle_id(battle, !seat, count * 7 % battle->units);
            due[enemy] = battle_tick(battle) + battle_turn_delay(battle, seat, enemy);
            move = drill_move(battle->view.centre, ACTION_WAIT, battle->view.centre);
        }
        tactics_game.play(drill.battle, drill.decision, move);
    }
    assert_true(checked > 200);
}

static void the_clock_foretells_an_enemys_turn_under_any_slicing(void **) {
    assert_turns_are_foretold("think_period", "13");
    assert_turns_are_foretold("think_period", "1");
    assert_turns_are_foretold("think_slice", "3");
    assert_turns_are_foretold("think_slice", "64");
}

static void damage_is_sure_if_it_falls_before_the_target_moves(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t knight = drill_add(0, KNIGHT, HERE.x, HERE.y);
    drill_add(1, ARCHER, 21, 10);
    for (int y = 0; y < 8; y++)
        drill_add(1, KNIGHT, 50, y);
    battle_vitals(drill.battle, drill_add(1, MAGE, 19, 10))->hp = 13;
    drill.battle->first_seat = 0;
    drill_turn(knight);

    /* The blow falls in this tick. The archer moves in it too, but the mage, as unit 10, two ticks later. */
    assert_int_equal(of_deed("sure_damage", ACTION_SWORD, 21, 10), 0);
    assert_int_equal(of_deed("sure_wounds", ACTION_SWORD, 21, 10), 0);
    assert_int_equal(of_deed("sure_damage", ACTION_SWORD, 19, 10), tactics_actions[ACTION_SWORD].damage);
    assert_in_range(of_deed("sure_wounds", ACTION_SWORD, 19, 10), 99, 100);
    battle_vitals(drill.battle, knight)->ready_at = 1;
    assert_int_equal(of_deed("sure_damage", ACTION_SWORD, 19, 10), 0);
}

static void protection_peaks_between_a_ward_and_the_enemy(void **) {
    drill_start_empty(nullptr, nullptr);
    drill_add(1, KNIGHT, 26, 11);
    drill_add(0, MAGE, 20, 11);
    drill_turn(drill_add(0, KNIGHT, HERE.x, HERE.y));
    int worth = tactics_classes[MAGE].worth;
    assert_int_equal(at_site("protection", 21, 11), 3 * worth);
    assert_int_equal(at_site("protection", 19, 11), worth);
    assert_int_equal(at_site("protection", 20, 8), 0);
    assert_int_equal(at_site("crowding", 21, 10), 1);
    assert_int_equal(at_site("crowding", 20, 9), 0);
    assert_int_equal(at_site("steps", 21, 9), 2);
    assert_int_equal(at_site("captain_distance", 21, 10), 31);
}

static void an_action_is_weighed_after_what_allies_intend(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t victim = drill_add(1, MAGE, 23, 10), archer = drill_add(0, ARCHER, 23, 11);
    drill_add(1, LEADER, 24, 10);
    int bow = tactics_actions[ACTION_BOW].damage, fire = tactics_actions[ACTION_FIREBALL].damage;
    battle_vitals(drill.battle, victim)->hp = (int16_t)(bow + 4);
    drill_turn(archer);
    tactics_game.play(drill.battle, drill.decision, drill_move(cell_at(23, 11), ACTION_BOW, cell_at(23, 10)));
    drill_turn(drill_add(0, MAGE, HERE.x, HERE.y));
    const struct {
        const char *feature;
        int value;
    } expected[] = {
        {"action", ACTION_FIREBALL},
        {"target", 1},
        {"target_class", MAGE},
        {"target_hp", bow + 4},
        {"damage", 4 + fire},
        {"overkill", fire - 4},
        {"leader_damage", fire},
        {"kills", 1},
        {"ally_damage", fire},
        {"status", 0},
        {"items", 0},
        {"target_distance", 3},
        {"mp_cost", tactics_actions[ACTION_FIREBALL].mp},
        {"recovery", tactics_actions[ACTION_FIREBALL].recovery},
        {"unit", 2},
        {"class", MAGE},
        {"hp_percent", 100},
        {"enemies_seen", 2},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(of_deed(expected[i].feature, ACTION_FIREBALL, 23, 10), expected[i].value);
    assert_int_equal(of_deed("wound_percent", ACTION_FROST, 23, 10), 100);
    assert_int_equal(of_deed("status", ACTION_FROST, 23, 10), 1);
    assert_int_equal(of_deed("ally_damage", ACTION_FROST, 23, 10), 0);
    assert_int_equal(of_deed("target", ACTION_GUARD, HERE.x, HERE.y), -1);
    assert_int_equal(of_deed("guarding", ACTION_GUARD, HERE.x, HERE.y), 1);
    assert_int_equal(of_deed("guard_enemies", ACTION_GUARD, HERE.x, HERE.y), 2);
    assert_int_equal(of_deed("guard_enemies", ACTION_FROST, 23, 10), 0);
}

static void the_action_delay_is_the_time_until_the_blow_falls(void **) {
    for (uint16_t ready_at = 0; ready_at < 12; ready_at++) {
        drill_start_empty(nullptr, nullptr);
        for (int y = 0; y < ready_at; y++)
            drill_add(0, KNIGHT, 5, y);
        uint32_t knight = drill_add(0, KNIGHT, HERE.x, HERE.y);
        const Vitals *victim = battle_vitals(drill.battle, drill_add(1, KNIGHT, 21, 10));
        battle_vitals(drill.battle, knight)->ready_at = 3 * ready_at;
        schedule_remove(&drill.battle->schedule, tactics_tasks, "first_thinks");
        schedule_remove(&drill.battle->schedule, tactics_tasks, "second_thinks");
        drill_turn(knight);
        int delay = of_deed("action_delay", ACTION_SWORD, 21, 10);
        tactics_game.play(drill.battle, drill.decision, drill_move(HERE, ACTION_SWORD, cell_at(21, 10)));
        while (victim->hp == tactics_classes[KNIGHT].hp)
            assert_true(drill_advance());
        assert_int_equal(battle_vitals(drill.battle, knight)->ready_at,
                         delay + tactics_actions[ACTION_SWORD].recovery);
    }
}

static void healing_counts_only_what_is_missing(void **) {
    drill_start_empty("scenario", "skirmish");
    uint32_t healer = drill_add(0, HEALER, HERE.x, HERE.y);
    battle_vitals(drill.battle, healer)->hp -= 7;
    battle_vitals(drill.battle, healer)->mp -= 9;
    battle_vitals(drill.battle, drill_add(0, KNIGHT, 22, 10))->hp -= 5;
    battle_vitals(drill.battle, drill_add(0, KNIGHT, 23, 10))->hp -= 100;
    drill_turn(healer);
    assert_int_equal(of_deed("healing", ACTION_HEAL, 22, 10), 5);
    assert_int_equal(of_deed("healing", ACTION_SANCTUARY, 21, 10),
                     5 + tactics_actions[ACTION_SANCTUARY].healing);
    assert_int_equal(of_deed("healing", ACTION_POTION, HERE.x, HERE.y), 7);
    assert_int_equal(of_deed("rescue", ACTION_HEAL, 22, 10), 0);
    assert_int_equal(of_deed("rescue", ACTION_HEAL, 23, 10), tactics_actions[ACTION_HEAL].healing / 2);
    assert_int_equal(of_deed("items", ACTION_POTION, HERE.x, HERE.y), 1);
    assert_int_equal(of_deed("mp_gain", ACTION_ETHER, HERE.x, HERE.y), 9);
}

static void an_order_is_weighed_by_the_place_as_its_own_side_sees_it(void **) {
    drill_start(1, nullptr, nullptr);
    drill.battle->places[PLACE_RIGHT].owner = 1;
    drill.battle->sides[1].reported[PLACE_LEFT] = 48;
    drill.decision = (Decision){.seat = 1, .actor = FIRST_SQUAD, .topic = TOPIC_ORDER};
    tactics_game.list(drill.battle, drill.decision, &drill.candidates);
    Move stay = {.deed = ORDER_CARRY_ON}, left = {.deed = ORDER_MARCH + PLACE_LEFT},
         home = {.deed = ORDER_MARCH + PLACE_HOME};
    assert_int_equal(drill_value("place", stay), PLACE_CENTRE);
    assert_int_equal(drill_value("new_order", stay), 0);
    assert_int_equal(drill_value("banner_to_take", stay), 1);
    assert_int_equal(drill_value("place_allies", stay), 25);
    assert_int_equal(drill_value("banner", left), 1);
    assert_int_equal(drill_value("banner_to_take", left), 0);
    assert_int_equal(drill_value("place_enemies", left), 75);
    assert_int_equal(drill_value("outmatched", left), 25);
    assert_int_equal(drill_value("banner", home), 0);
    assert_true(drill_value("march_distance", home) < drill_value("march_distance", left));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_measured_round_walls_and_enemies),
        cmocka_unit_test(the_threat_map_adds_up_what_could_strike_a_cell),
        cmocka_unit_test(the_distance_to_the_enemy_is_weighed_by_class_and_by_the_odds),
        cmocka_unit_test(the_odds_leave_out_enemies_that_only_allies_see),
        cmocka_unit_test(lagging_and_straying_count_only_with_no_enemy_in_sight),
        cmocka_unit_test(a_threat_is_shared_among_those_in_its_reach),
        cmocka_unit_test(sure_and_pending_danger_are_the_blows_that_fall_before_the_next_turn),
        cmocka_unit_test(the_clock_foretells_an_enemys_turn_under_any_slicing),
        cmocka_unit_test(damage_is_sure_if_it_falls_before_the_target_moves),
        cmocka_unit_test(protection_peaks_between_a_ward_and_the_enemy),
        cmocka_unit_test(an_action_is_weighed_after_what_allies_intend),
        cmocka_unit_test(the_action_delay_is_the_time_until_the_blow_falls),
        cmocka_unit_test(healing_counts_only_what_is_missing),
        cmocka_unit_test(an_order_is_weighed_by_the_place_as_its_own_side_sees_it),
    };
    return cmocka_run_group_tests(tests, nullptr, drill_end);
}
