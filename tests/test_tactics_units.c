/* What each unit, action and skill of `tactics` does, and what a unit can see and reach. */

#include "tests/support/drill.h"
#include "tests/support/test.h"

static const Cell HERE = {20, 10};

static Vitals *vitals(uint32_t id) {
    return battle_vitals(drill.battle, id);
}

static int lost_hp(uint32_t id) {
    return battle_class(drill.battle, id)->hp - vitals(id)->hp;
}

static void assert_hurt_by(uint32_t id, int damage) {
    assert_in_range(lost_hp(id), damage * (100 - LUCK_PERCENT) / 100,
                    (damage * (100 + LUCK_PERCENT) + 99) / 100);
}

static uint32_t add_here(ClassId class_id) {
    return drill_add(0, class_id, HERE.x, HERE.y);
}

static void wait_ticks(int ticks) {
    drill.battle->schedule.tick += ticks;
}

static void each_class_strikes_to_the_edge_of_its_range_and_no_further(void **) {
    const struct {
        ClassId class_id;
        ActionId action;
        Cell inside, outside;
    } cases[] = {
        {LEADER, ACTION_SWORD, {21, 11}, {22, 10}}, {KNIGHT, ACTION_SWORD, {19, 9}, {20, 12}},
        {RIDER, ACTION_LANCE, {22, 10}, {22, 11}},  {RIDER, ACTION_BOMB, {22, 11}, {18, 8}},
        {ARCHER, ACTION_BOW, {25, 12}, {24, 14}},   {MAGE, ACTION_FIREBALL, {23, 13}, {15, 10}},
        {MAGE, ACTION_FROST, {24, 12}, {24, 13}},   {MAGE, ACTION_STAFF, {21, 10}, {22, 10}},
        {HEALER, ACTION_STAFF, {21, 11}, {22, 11}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Action *action = &tactics_actions[cases[i].action];
        drill_start_empty(nullptr, nullptr);
        uint32_t unit = add_here(cases[i].class_id);
        uint32_t near = drill_add(1, KNIGHT, cases[i].inside.x, cases[i].inside.y);
        uint32_t far = drill_add(1, KNIGHT, cases[i].outside.x, cases[i].outside.y);
        drill_turn(unit);
        assert_false(drill_is_legal(HERE, cases[i].action, cases[i].outside));
        drill_do(unit, cases[i].action, cases[i].inside, SKILL_NONE);
        assert_hurt_by(near, action->damage - (action->means == WEAPON ? tactics_classes[KNIGHT].armour : 0));
        assert_int_equal(lost_hp(far), 0);
        assert_int_equal(vitals(unit)->mp, tactics_classes[cases[i].class_id].mp - action->mp);
        assert_int_equal(vitals(unit)->ready_at, action->recovery);
    }
}

static void a_blast_hurts_friend_and_foe_but_not_the_unit_itself(void **) {
    const ActionId blasts[] = {ACTION_FIREBALL, ACTION_BOMB, ACTION_METEOR, ACTION_BLIZZARD};
    for (size_t i = 0; i < COUNT_OF(blasts); i++) {
        const Action *action = &tactics_actions[blasts[i]];
        drill_start_empty("scenario", "skirmish");
        uint32_t unit = add_here(blasts[i] == ACTION_BOMB ? RIDER : MAGE);
        uint32_t target = drill_add(1, KNIGHT, 21, 10), beside = drill_add(1, KNIGHT, 21 + action->blast, 11);
        uint32_t ally = drill_add(0, KNIGHT, 21, 9), beyond = drill_add(1, KNIGHT, 22 + action->blast, 10);
        drill_do(unit, blasts[i], cell_at(21, 10), SKILL_NONE);
        assert_hurt_by(target, action->damage);
        assert_hurt_by(beside, action->damage);
        assert_hurt_by(ally, action->damage);
        assert_int_equal(lost_hp(beyond) + lost_hp(unit), 0);
        assert_int_equal(vitals(beside)->chilled_until > 0, blasts[i] == ACTION_BLIZZARD);
    }
}

static void only_a_skirmish_has_spells_for_the_ground(void **) {
    for (int scenario = 0; scenario < SCENARIO_COUNT; scenario++) {
        drill_start_empty("scenario", tactics_scenario_names[scenario]);
        drill_add(1, KNIGHT, 24, 10);
        drill_turn(add_here(MAGE));
        assert_int_equal(drill_is_legal(HERE, ACTION_METEOR, cell_at(26, 11)), scenario == SCENARIO_SKIRMISH);
        assert_false(drill_is_legal(HERE, ACTION_METEOR, cell_at(24, 13)));
    }
}

static void frost_slows_moves_and_recovery_for_a_while(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t mage = add_here(MAGE), knight = drill_add(1, KNIGHT, 21, 10);
    drill_do(mage, ACTION_FROST, cell_at(21, 10), SKILL_NONE);
    drill_do(knight, ACTION_SWORD, HERE, SKILL_NONE);
    assert_int_equal(vitals(knight)->ready_at, 2 * tactics_actions[ACTION_SWORD].recovery);
    assert_false(drill_is_legal(cell_at(23, 10), ACTION_WAIT, cell_at(21, 10)));
    wait_ticks(CHILL_TICKS);
    drill_turn(knight);
    assert_true(drill_is_legal(cell_at(23, 10), ACTION_WAIT, cell_at(21, 10)));
}

static void healing_goes_to_wounded_allies_up_to_their_full_hp(void **) {
    drill_start_empty("scenario", "skirmish");
    uint32_t healer = add_here(HEALER), knight = drill_add(0, KNIGHT, 22, 10);
    uint32_t archer = drill_add(0, ARCHER, 23, 10), enemy = drill_add(1, KNIGHT, 22, 11);
    drill_turn(healer);
    assert_false(drill_is_legal(HERE, ACTION_HEAL, cell_at(22, 10)));
    vitals(knight)->hp = vitals(enemy)->hp = 10;
    vitals(archer)->hp--;
    drill_do(healer, ACTION_HEAL, cell_at(22, 10), SKILL_NONE);
    wait_ticks(100);
    drill_do(healer, ACTION_SANCTUARY, cell_at(23, 11), SKILL_NONE);
    assert_int_equal(vitals(knight)->hp,
                     10 + tactics_actions[ACTION_HEAL].healing + tactics_actions[ACTION_SANCTUARY].healing);
    assert_int_equal(lost_hp(archer), 0);
    assert_int_equal(vitals(enemy)->hp, 10);
}

static void items_and_mp_run_out(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t mage = add_here(MAGE), rider = drill_add(0, RIDER, 26, 10);
    drill_add(1, KNIGHT, 23, 10);
    vitals(mage)->hp = vitals(mage)->mp = 1;
    drill_do(mage, ACTION_POTION, HERE, SKILL_NONE);
    assert_false(drill_is_legal(HERE, ACTION_FIREBALL, cell_at(23, 10)));
    assert_int_equal(vitals(mage)->hp, 1 + tactics_actions[ACTION_POTION].healing);
    wait_ticks(100);
    drill_do(mage, ACTION_ETHER, HERE, SKILL_NONE);
    assert_int_equal(vitals(mage)->mp, 1 + tactics_actions[ACTION_ETHER].mp_gain);
    drill_turn(mage);
    assert_true(drill_is_legal(HERE, ACTION_FIREBALL, cell_at(23, 10)));
    assert_false(drill_is_legal(HERE, ACTION_POTION, HERE) || drill_is_legal(HERE, ACTION_ETHER, HERE));
    drill_do(rider, ACTION_BOMB, cell_at(23, 10), SKILL_NONE);
    drill_turn(rider);
    assert_false(drill_is_legal(cell_at(26, 10), ACTION_BOMB, cell_at(23, 10)));
}

static void a_guard_halves_damage_and_waiting_does_nothing(void **) {
    for (int guards = 0; guards < 2; guards++) {
        drill_start_empty(nullptr, nullptr);
        uint32_t mage = add_here(MAGE);
        drill_do(mage, guards ? ACTION_GUARD : ACTION_WAIT, HERE, SKILL_NONE);
        assert_int_equal(vitals(mage)->ready_at > 0, guards);
        drill_do(drill_add(1, KNIGHT, 21, 10), ACTION_SWORD, HERE, SKILL_NONE);
        assert_hurt_by(mage, tactics_actions[ACTION_SWORD].damage >> guards);
    }
}

static void each_skill_changes_one_action_and_then_rests(void **) {
    drill_start_empty(nullptr, nullptr);
    uint32_t target = drill_add(1, MAGE, 21, 10), knight = add_here(KNIGHT);
    drill_do(knight, ACTION_SWORD, cell_at(21, 10), SKILL_POWER_STRIKE);
    assert_hurt_by(target, tactics_actions[ACTION_SWORD].damage *
                               tactics_skills[SKILL_POWER_STRIKE].damage_percent / 100);
    uint32_t quick = drill_add(0, MAGE, 24, 10), focused = drill_add(0, MAGE, 24, 11);
    drill_do(quick, ACTION_FROST, cell_at(21, 10), SKILL_QUICKEN);
    assert_int_equal(vitals(quick)->ready_at, tactics_actions[ACTION_FROST].recovery / 4);
    drill_do(focused, ACTION_FROST, cell_at(21, 10), SKILL_FOCUS);
    assert_int_equal(vitals(focused)->mp, tactics_classes[MAGE].mp);

    vitals(target)->hp = tactics_classes[MAGE].hp;
    wait_ticks(SKILL_TICKS - 1);
    drill_do(knight, ACTION_SWORD, cell_at(21, 10), SKILL_NONE);
    assert_int_equal(drill.battle->skill_asker, NOBODY);
    wait_ticks(1);
    drill_do(knight, ACTION_SWORD, cell_at(21, 10), SKILL_POWER_STRIKE);
}

static void an_action_waits_for_recovery_and_lapses_if_its_target_leaves(void **) {
    for (int leaves = 0; leaves < 2; leaves++) {
        drill_start_empty(nullptr, nullptr);
        uint32_t knight = add_here(KNIGHT), target = drill_add(1, MAGE, 21, 10);
        vitals(knight)->ready_at = 10;
        drill_do(knight, ACTION_SWORD, cell_at(21, 10), SKILL_NONE);
        assert_int_equal(lost_hp(target), 0);
        unit_lift(drill.battle, target);
        unit_put(drill.battle, target, cell_at(21 + leaves, 11));
        wait_ticks(10);
        combat_act(drill.battle, knight);
        assert_int_equal(lost_hp(target) > 0, !leaves);
        assert_int_equal(vitals(knight)->ready_at > 10, !leaves);
        assert_int_equal(battle_intent(drill.battle, knight)->action, ACTION_WAIT);
        assert_int_equal(battle_marks(drill.battle, target)->claimed, 0);
    }
}

static void units_pass_allies_but_not_enemies_or_walls(void **) {
    drill_start_empty(nullptr, nullptr);
    drill_add(0, KNIGHT, 21, 10);
    drill_add(1, KNIGHT, 19, 10);
    drill_wall(20, 9);
    drill_turn(add_here(RIDER));
    assert_true(drill_is_legal(cell_at(23, 10), ACTION_WAIT, HERE));
    const Cell barred[] = {{24, 10}, {21, 10}, {19, 10}, {18, 10}, {20, 9}, {20, 8}, {19, 9}};
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        assert_false(drill_is_legal(barred[i], ACTION_WAIT, HERE));
}

static void each_sight_model_sees_its_own_share(void **) {
    const uint32_t seen[] = {[SIGHT_DISTANCE] = 2, [SIGHT_LINE] = 1, [SIGHT_SHARED] = 3};
    for (int model = 0; model < 3; model++) {
        drill_start_empty("sight", sight_labels[model]);
        drill_wall(23, 10);
        drill_add(1, KNIGHT, 20, 17); /* in the open */
        drill_add(1, KNIGHT, 26, 10); /* behind the wall */
        drill_add(1, KNIGHT, 30, 8);  /* too far, but near the scout */
        drill_add(1, KNIGHT, 10, 10); /* seen by nobody */
        drill_turn(drill_add(0, RIDER, 28, 5));
        drill_turn(add_here(ARCHER));
        assert_int_equal(drill.battle->view.enemies.count, seen[model]);
        assert_int_equal(drill_is_legal(cell_at(21, 10), ACTION_BOW, cell_at(26, 10)), model != SIGHT_LINE);
    }
}

static void an_enemy_round_a_corner_is_noticed_if_it_bars_the_way(void **) {
    drill_start_empty("sight", "line");
    drill_wall(21, 10);
    drill_wall(21, 11);
    drill_add(1, KNIGHT, 22, 10);
    drill_turn(add_here(RIDER));
    assert_int_equal(drill.battle->view.enemies.count, 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_class_strikes_to_the_edge_of_its_range_and_no_further),
        cmocka_unit_test(a_blast_hurts_friend_and_foe_but_not_the_unit_itself),
        cmocka_unit_test(only_a_skirmish_has_spells_for_the_ground),
        cmocka_unit_test(frost_slows_moves_and_recovery_for_a_while),
        cmocka_unit_test(healing_goes_to_wounded_allies_up_to_their_full_hp),
        cmocka_unit_test(items_and_mp_run_out),
        cmocka_unit_test(a_guard_halves_damage_and_waiting_does_nothing),
        cmocka_unit_test(each_skill_changes_one_action_and_then_rests),
        cmocka_unit_test(an_action_waits_for_recovery_and_lapses_if_its_target_leaves),
        cmocka_unit_test(units_pass_allies_but_not_enemies_or_walls),
        cmocka_unit_test(each_sight_model_sees_its_own_share),
        cmocka_unit_test(an_enemy_round_a_corner_is_noticed_if_it_bars_the_way),
    };
    return cmocka_run_group_tests(tests, nullptr, drill_end);
}
