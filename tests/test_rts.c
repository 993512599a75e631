#include "games/random.h"
#include "games/rts/path.h"
#include "games/rts/sight.h"
#include "games/rts/window.h"
#include "tests/support/test.h"

enum { SIDE = WINDOW_SIDE, CELLS = SIDE * SIDE };
static const Grid grid = {SIDE, SIDE};

/* A quarter of the cells are blocked, and the rest cost from 1 to `max_cost`. */
static void draw_costs(uint8_t costs[CELLS], uint64_t seed, uint32_t max_cost) {
    Random random = {seed};
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] =
            random_below(&random, 4) ? (uint8_t)(1 + random_below(&random, max_cost)) : PATH_BLOCKED;
}

static void ranges_have_their_shapes(void **) {
    const int cells[] = {[RANGE_DIAMOND] = 25, [RANGE_SQUARE] = 49, [RANGE_CIRCLE] = 37};
    for (uint8_t shape = 0; shape < 3; shape++) {
        int count = 0;
        for (uint32_t cell = 0; cell < CELLS; cell++)
            count += range_covers((Range){shape, 3}, cell_at(8, 8), grid_cell(grid, cell));
        assert_int_equal(count, cells[shape]);
    }
}

static void obstacles_block_sight_alike_from_every_side(void **) {
    uint8_t opaque[CELLS] = {};
    opaque[grid_index(grid, cell_at(4, 2))] = 1;
    assert_false(sight_is_clear(grid, opaque, cell_at(0, 0), cell_at(8, 4)));
    assert_true(sight_is_clear(grid, opaque, cell_at(0, 0), cell_at(8, 0)));
    assert_true(sight_is_clear(grid, opaque, cell_at(0, 0), cell_at(4, 2)));

    Random random = {1};
    for (int cell = 0; cell < CELLS / 2; cell++)
        opaque[cell] = opaque[CELLS - 1 - cell] = random_below(&random, 6) == 0;
    for (uint32_t pair = 0; pair < CELLS * CELLS; pair++) {
        Cell a = grid_cell(grid, pair / CELLS), b = grid_cell(grid, pair % CELLS);
        bool clear = sight_is_clear(grid, opaque, a, b);
        assert_int_equal(sight_is_clear(grid, opaque, b, a), clear);
        assert_int_equal(sight_is_clear(grid, opaque, grid_opposite(grid, a), grid_opposite(grid, b)), clear);
    }
}

static uint16_t lowest_neighbour(const uint16_t *field, Cell cell) {
    uint16_t lowest = PATH_FAR;
    for (uint32_t other = 0; other < CELLS; other++)
        if (cell_distance(cell, grid_cell(grid, other)) == 1 && field[other] < lowest)
            lowest = field[other];
    return lowest;
}

static void a_field_holds_the_cheapest_way_from_every_cell(void **) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        uint8_t costs[CELLS];
        uint16_t field[CELLS], near[CELLS], scratch[CELLS], goals[] = {17, 200, 17};
        draw_costs(costs, seed, PATH_MAX_COST);
        path_build((Layer){grid, costs}, goals, 3, PATH_FAR, field, scratch);
        path_build((Layer){grid, costs}, goals, 3, 30, near, scratch);
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            uint16_t next = lowest_neighbour(field, grid_cell(grid, cell));
            int expected = costs[cell] == PATH_BLOCKED || next == PATH_FAR ? PATH_FAR : next + costs[cell];
            assert_int_equal(field[cell], cell == 17 || cell == 200 ? 0 : expected);
            assert_int_equal(near[cell], field[cell] <= 30 ? field[cell] : PATH_FAR);
        }
    }
}

static void planes_and_stencils_give_the_window_at_any_corner(void **) {
    const Range range = {RANGE_CIRCLE, STENCIL_MAX_RADIUS};
    const Grid map = {40, 33};
    const Cell centre = {24, 17};
    uint16_t *plane = test_calloc(plane_size(map), sizeof *plane);
    for (uint32_t cell = 0; cell < grid_size(map); cell++)
        if (range_covers(range, centre, grid_cell(map, cell)))
            plane_flip(plane, map, grid_cell(map, cell));
    Stencil stencil;
    stencil_init(&stencil, range);
    for (int y = -PLANE_MARGIN; y < map.height + PLANE_MARGIN; y++)
        for (int x = -PLANE_MARGIN; x < map.width + PLANE_MARGIN; x++) {
            Window window = plane_window(plane, map, cell_at(x, y));
            assert_true(window_is_empty(window ^ stencil_window(&stencil, centre, cell_at(x, y))));
            Cell cells[WINDOW_CELLS];
            uint32_t count = window_list(window, cell_at(x, y), cells, 0);
            assert_int_equal(count, window_count(window));
            for (uint32_t i = 0; i < count; i++)
                assert_true(range_covers(range, centre, cells[i]));
        }
    test_free(plane);
}

static void a_stencil_after_steps_is_the_range_grown(void **) {
    const Cell centre = {30, 30};
    for (uint8_t shape = 0; shape < 3; shape++) {
        Stencil plain, grown;
        stencil_init(&plain, (Range){shape, 4});
        stencil_init_after_steps(&grown, (Range){shape, 4}, 3);
        Window flooded = window_flood(stencil_window(&plain, centre, window_corner(centre)), ~(Window){}, 3);
        assert_true(window_is_empty(flooded ^ stencil_window(&grown, centre, window_corner(centre))));
    }
}

static int steps_in(const Wave *wave, int cell) {
    int steps = 0;
    for (size_t digit = 0; digit < COUNT_OF(wave->digits); digit++)
        steps |= (wave->digits[digit][cell / WINDOW_SIDE] >> cell % WINDOW_SIDE & 1) << digit;
    return steps;
}

static void a_wave_agrees_with_a_field(void **) {
    for (uint64_t seed = 0; seed < CELLS; seed++) {
        uint8_t costs[CELLS];
        uint16_t field[CELLS], scratch[CELLS], goal = (uint16_t)seed;
        draw_costs(costs, seed, 1);
        path_build((Layer){grid, costs}, &goal, 1, PATH_FAR, field, scratch);
        Window open = {}, goals = {};
        for (int cell = 0; cell < CELLS; cell++)
            open[cell / SIDE] |= (uint16_t)(costs[cell] << cell % SIDE);
        goals[goal / SIDE] = (uint16_t)(1 << goal % SIDE);
        Wave wave;
        wave_spread(&wave, goals, open, ~(Window){});
        Wave short_wave;
        wave_spread(&short_wave, goals, open, window_flood(goals, open, 5));
        Window reach = window_flood(goals, open, 5);
        for (int cell = 0; cell < CELLS; cell++) {
            assert_int_equal(steps_in(&wave, cell), field[cell] < WAVE_FAR ? field[cell] : WAVE_FAR);
            assert_true(field[cell] > 5 || steps_in(&short_wave, cell) == field[cell]);
            assert_int_equal(reach[cell / SIDE] >> cell % SIDE & 1, field[cell] <= 5);
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_have_their_shapes),
        cmocka_unit_test(obstacles_block_sight_alike_from_every_side),
        cmocka_unit_test(a_field_holds_the_cheapest_way_from_every_cell),
        cmocka_unit_test(planes_and_stencils_give_the_window_at_any_corner),
        cmocka_unit_test(a_stencil_after_steps_is_the_range_grown),
        cmocka_unit_test(a_wave_agrees_with_a_field),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
