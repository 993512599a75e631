/* The effect of each troop, building and partner of `nations`. */
#include "games/rts/nations/wing.h"
#include "tests/support/exercise.h"
#include "tests/support/test.h"

enum { MINUTE = 60 * SECOND };

static int hp_at(Cell cell) {
    return exercise.war->plot_hp[grid_index(exercise.war->grid, cell)];
}

static int plot_at(Cell cell) {
    return exercise.war->plots[grid_index(exercise.war->grid, cell)];
}

static void build(int city, int right, int down, PlotKind kind) {
    const City *place = &exercise.war->cities[city];
    exercise_ask(place->owner, TOPIC_BUILD, city);
    exercise_play(city_plot(place, exercise_cell(city, right, down)), (int)ORDER_TO_BUILD(kind));
}

/* Troops for so much gold, in columns of seven that start at an offset from a hall and go on away from it. */
static void deploy(int nation, TroopKind kind, int gold, int city, int right) {
    for (int i = 0; i < gold / troop_rules[kind].cost; i++)
        exercise_troop(nation, kind, exercise_cell(city, right + (right < 0 ? -(i / 7) : i / 7), i % 7 - 3),
                       city);
}

static void raid(int nation, int city) {
    exercise_run(5 * SECOND); /* to form up */
    exercise_ask(nation, TOPIC_RAID, nation);
    exercise_play(city, ORDER_RAID);
}

static void test_houses_pay_more_by_streets_and_markets_and_less_by_factories(void **) {
    const Nation *nation = &exercise_start_bare("")->nations[0];
    int income = nation_income(nation);
    assert_int_equal(income, NATION_INCOME + HALL_INCOME);
    static const struct {
        int right, down;
        PlotKind kind;
        int gain;
    } steps[] = {
        {3, 0, PLOT_HOUSE, HOUSE_INCOME},  {2, 0, PLOT_ROAD, STREET_BONUS},        {2, 1, PLOT_ROAD, 0},
        {3, 1, PLOT_MARKET, MARKET_BONUS}, {3, -1, PLOT_BARRACKS, -SMOKE_PENALTY}, {-3, 0, PLOT_MARKET, 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        build(HOME_CITY, steps[i].right, steps[i].down, steps[i].kind);
        assert_int_equal(nation_income(nation), income += steps[i].gain);
    }
    int gold = nation->gold;
    exercise_run(2 * PAYDAY_TICKS);
    assert_int_equal(nation->gold, gold + 2 * income);
}

static void test_land_gets_dearer_and_the_yard_is_kept_for_defences(void **) {
    War *war = exercise_start_bare("");
    build(HOME_CITY, 3, 0, PLOT_HOUSE);
    build(HOME_CITY, 3, 1, PLOT_HOUSE);
    assert_int_equal(war->nations[0].gold, STARTING_GOLD - 2 * plot_rules[PLOT_HOUSE].cost - LAND_PRICE);
    int yard = city_plot(&war->cities[HOME_CITY], exercise_cell(HOME_CITY, 1, 1));
    assert_false(exercise_is_legal(yard, ORDER_TO_BUILD(PLOT_HOUSE)));
    assert_true(exercise_is_legal(yard, ORDER_TO_BUILD(PLOT_WALL)));
}

static void test_each_factory_makes_its_own_troops_and_is_then_busy(void **) {
    for (TroopKind kind = 0; kind < TROOP_COMMANDO; kind++) {
        War *war = exercise_start_bare("");
        build(HOME_CITY, 3, 0, troop_rules[kind].factory);
        int site = (int)grid_index(war->grid, exercise_cell(HOME_CITY, 3, 0));
        exercise_run(plot_rules[troop_rules[kind].factory].work_ticks);
        exercise_ask(0, TOPIC_PRODUCE, 0);
        for (TroopKind other = 0; other < TROOP_COMMANDO; other++)
            assert_int_equal(exercise_is_legal(site, (int)ORDER_TO_PRODUCE(other)),
                             troop_rules[other].factory == troop_rules[kind].factory);
        int gold = war->nations[0].gold;
        exercise_play(site, (int)ORDER_TO_PRODUCE(kind));
        assert_int_equal(war->nations[0].troops_of[kind], 1);
        assert_int_equal(war->nations[0].gold, gold - troop_rules[kind].cost);
        assert_int_equal(war->cities[HOME_CITY].factory_free[0],
                         war_tick(war) + troop_rules[kind].work_ticks);
    }
}

/* Equal gold, in a free city whose hall shoots at both. */
static void test_tanks_beat_infantry_and_infantry_beat_fighters(void **) {
    static const TroopKind duels[][2] = {{TROOP_TANK, TROOP_INFANTRY}, {TROOP_INFANTRY, TROOP_FIGHTER}};
    for (size_t duel = 0; duel < COUNT_OF(duels); duel++)
        for (int winner = 0; winner < 2; winner++) {
            War *war = exercise_start_bare("");
            deploy(winner, duels[duel][0], 1000, NEXT_CITY, -2);
            deploy(!winner, duels[duel][1], 1000, NEXT_CITY, 2);
            exercise_run(MINUTE);
            assert_true(war->nations[winner].troops > 0);
            assert_int_equal(war->nations[!winner].troops, 0);
        }
}

static void test_fighters_beat_bombers_and_bombers_beat_tanks(void **) {
    for (int escorted = 0; escorted < 2; escorted++) {
        War *war = exercise_start_bare("");
        deploy(0, TROOP_BOMBER, 1000, HOME_CITY, 1);
        deploy(1, escorted ? TROOP_FIGHTER : TROOP_TANK, 1000, FAR_CITY, 1);
        for (int sortie = 0; sortie < 4 && war->nations[0].troops; sortie++) {
            raid(0, FAR_CITY);
            exercise_run(MINUTE / 2);
        }
        assert_int_equal(war->nations[escorted].troops, escorted ? 7 : 5);
        assert_true(war->nations[!escorted].troops <= 1);
    }
}

static void test_bombers_keep_formation_lay_a_carpet_and_come_home(void **) {
    War *war = exercise_start_bare("");
    City *target = &war->cities[FAR_CITY];
    for (Plots room = city_room_for(target, PLOT_HOUSE); room; room &= room - 1)
        city_raise(war, city_cell(target, plots_first(room)), PLOT_HOUSE);
    int houses = target->buildings[PLOT_HOUSE];
    deploy(0, TROOP_BOMBER, 7 * troop_rules[TROOP_BOMBER].cost, HOME_CITY, 1);
    raid(0, FAR_CITY);

    exercise_run(8 * SECOND);
    const Wing *wing = &war->nations[0].wing;
    assert_true(war_distance(war, wing->lead, war->cities[HOME_CITY].hall) >= 20);
    for (int id = 1; id <= 7; id++) {
        const Troop *bomber = troop_of(war, id);
        assert_in_range(war_distance(war, troop_cell(bomber), wing_cell(war, wing, bomber->place)), 0, 1);
    }
    assert_int_equal(target->buildings[PLOT_HOUSE], houses);

    exercise_run(MINUTE);
    assert_in_range(houses - target->buildings[PLOT_HOUSE], 35, 63);
    assert_int_equal(target->owner, 1);
    assert_true(wing_is_ready(war, 0));
    assert_int_equal(wing->city, HOME_CITY);
}

static void test_anti_air_guns_shoot_aircraft_and_fortresses_shoot_the_ground(void **) {
    for (PlotKind gun = PLOT_FORTRESS; gun <= PLOT_ANTI_AIR; gun++) {
        War *war = exercise_start_bare("");
        city_raise(war, exercise_cell(FAR_CITY, -4, 0), gun);
        city_capture(war, FAR_CITY - 1, 0);
        int fighter = exercise_troop(0, TROOP_FIGHTER, exercise_cell(FAR_CITY, -7, 0), FAR_CITY - 1);
        int tank = exercise_troop(0, TROOP_TANK, exercise_cell(FAR_CITY, -7, 0), FAR_CITY - 1);
        exercise_run(1);
        assert_int_equal(troop_of(war, tank)->hp < troop_rules[TROOP_TANK].hp, gun == PLOT_FORTRESS);
        assert_int_equal(troop_of(war, fighter)->hp < troop_rules[TROOP_FIGHTER].hp, gun == PLOT_ANTI_AIR);
    }
}

static int ticks_to_take(int city) {
    int start = war_tick(exercise.war);
    while (exercise.war->cities[city].owner != 0 && war_tick(exercise.war) < start + 2 * MINUTE)
        exercise_run(1);
    return war_tick(exercise.war) - start;
}

static void test_walls_hold_an_assault_up_until_they_are_shot_down(void **) {
    int ticks[2];
    for (int walled = 0; walled < 2; walled++) {
        War *war = exercise_start_bare("");
        for (int direction = 0; direction < DIRECTIONS * walled; direction++)
            build(FAR_CITY, direction_offset(direction).x, direction_offset(direction).y, PLOT_WALL);
        deploy(0, TROOP_TANK, 1200, FAR_CITY, -4);
        ticks[walled] = ticks_to_take(FAR_CITY);
        assert_int_equal(war->cities[FAR_CITY].owner, 0);
        assert_true(war->cities[FAR_CITY].buildings[PLOT_WALL] < DIRECTIONS);
    }
    assert_true(ticks[1] > ticks[0] + 8 * SECOND);
}

static void test_roads_double_the_pace(void **) {
    for (int paved = 0; paved < 2; paved++) {
        War *war = exercise_start_bare("");
        for (int right = 3; right <= 11 && paved; right++)
            if (plot_at(exercise_cell(HOME_CITY, right, 0)) == PLOT_OPEN)
                city_raise(war, exercise_cell(HOME_CITY, right, 0), PLOT_ROAD);
        int id = exercise_troop(0, TROOP_INFANTRY, exercise_cell(HOME_CITY, 8, 0), HOME_CITY);
        exercise_run(1 + 2 * troop_rules[TROOP_INFANTRY].step_ticks);
        assert_true(cell_equals(troop_cell(troop_of(war, id)), exercise_cell(HOME_CITY, paved ? 4 : 6, 0)));
    }
}

static void test_only_a_bridge_crosses_a_river(void **) {
    War *war = exercise_start_bare("");
    Cell crossing = cell_at(2 * CITY_SIZE - 1, CITY_SIZE + 1);
    exercise_bar(crossing.x, PLOT_RIVER);
    deploy(0, TROOP_TANK, 1000, HOME_CITY, -2);
    for (int bridged = 0; bridged < 2; bridged++) {
        exercise_ask(0, TOPIC_BUILD, HOME_CITY);
        int plot = city_plot(&war->cities[HOME_CITY], crossing);
        assert_false(exercise_is_legal(plot, ORDER_TO_BUILD(PLOT_ROAD)));
        if (bridged)
            exercise_play(plot, ORDER_TO_BUILD(PLOT_BRIDGE));
        exercise_ask(0, TOPIC_MARCH, HOME_CITY);
        exercise_play(NEXT_CITY, ORDER_MARCH);
        exercise_run(MINUTE);
        assert_int_equal(war->cities[NEXT_CITY].owner, bridged ? 0 : NOBODY);
    }
}

static void call(int city) {
    exercise_ask(0, TOPIC_PARTNER, 0);
    exercise_play(city, ORDER_CALL);
    const Nation *nation = &exercise.war->nations[0];
    assert_int_equal(nation->partner_free, war_tick(exercise.war) + partner_rest_ticks[nation->partner]);
}

static void test_the_ninja_lands_a_commando_at_a_hall(void **) {
    War *war = exercise_start_bare("partner=ninja");
    call(FAR_CITY);
    assert_false(exercise_is_legal(HOME_CITY, ORDER_CALL));
    assert_int_equal(troop_of(war, 1)->kind, TROOP_COMMANDO);
    assert_int_equal(war_distance(war, troop_cell(troop_of(war, 1)), war->cities[FAR_CITY].hall), 1);
    exercise_run(MINUTE);
    assert_int_equal(war->cities[FAR_CITY].owner, 0);
}

static void test_the_engineer_repairs_and_fortifies(void **) {
    War *war = exercise_start_bare("partner=engineer");
    Cell house = exercise_cell(HOME_CITY, 3, 0);
    build(HOME_CITY, 3, 0, PLOT_HOUSE);
    city_damage(war, house, 50);
    call(HOME_CITY);
    assert_int_equal(hp_at(house), plot_rules[PLOT_HOUSE].hp);
    assert_int_equal(war->cities[HOME_CITY].buildings[PLOT_FORTRESS], 1);
    assert_int_equal(war->cities[HOME_CITY].buildings[PLOT_WALL], 7);
}

static void test_the_witch_strikes_enemies_in_one_city(void **) {
    War *war = exercise_start_bare("partner=witch");
    int struck = exercise_troop(1, TROOP_FIGHTER, exercise_cell(NEXT_CITY, 2, 0), NEXT_CITY);
    int friend = exercise_troop(0, TROOP_FIGHTER, exercise_cell(NEXT_CITY, -2, 0), NEXT_CITY);
    int unseen = exercise_troop(1, TROOP_FIGHTER, exercise_cell(FAR_CITY, 2, 0), FAR_CITY);
    call(NEXT_CITY);
    assert_false(exercise_is_legal(FAR_CITY, ORDER_CALL));
    int full = troop_rules[TROOP_FIGHTER].hp;
    assert_int_equal(troop_of(war, struck)->hp, full - full * STORM_PERCENT / 100);
    assert_int_equal(troop_of(war, friend)->hp, full);
    assert_int_equal(troop_of(war, unseen)->hp, full);
}

static void test_the_merchant_collects_from_one_city(void **) {
    War *war = exercise_start_bare("partner=merchant");
    call(HOME_CITY);
    assert_int_equal(war->nations[0].gold, STARTING_GOLD + WINDFALL_PAYDAYS * HALL_INCOME);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_houses_pay_more_by_streets_and_markets_and_less_by_factories),
        cmocka_unit_test(test_land_gets_dearer_and_the_yard_is_kept_for_defences),
        cmocka_unit_test(test_each_factory_makes_its_own_troops_and_is_then_busy),
        cmocka_unit_test(test_tanks_beat_infantry_and_infantry_beat_fighters),
        cmocka_unit_test(test_fighters_beat_bombers_and_bombers_beat_tanks),
        cmocka_unit_test(test_bombers_keep_formation_lay_a_carpet_and_come_home),
        cmocka_unit_test(test_anti_air_guns_shoot_aircraft_and_fortresses_shoot_the_ground),
        cmocka_unit_test(test_walls_hold_an_assault_up_until_they_are_shot_down),
        cmocka_unit_test(test_roads_double_the_pace),
        cmocka_unit_test(test_only_a_bridge_crosses_a_river),
        cmocka_unit_test(test_the_ninja_lands_a_commando_at_a_hall),
        cmocka_unit_test(test_the_engineer_repairs_and_fortifies),
        cmocka_unit_test(test_the_witch_strikes_enemies_in_one_city),
        cmocka_unit_test(test_the_merchant_collects_from_one_city),
    };
    return cmocka_run_group_tests(tests, nullptr, exercise_end);
}
