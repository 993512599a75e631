#include "evaluators/nations/layout.h"

#include "games/rts/nations/city.h"

/* A byte for each plot: 1 if it is in the set. Eight bits are copied to each of eight bytes, each byte keeps
   its own, and adding 0x7F carries that to the top of the byte. */
static void unpack(Plots plots, int8_t *bytes) {
    const uint64_t ones = UINT64_C(0x0101010101010101), own_bit = UINT64_C(0x8040201008040201);
    for (int plot = 0; plot < LAYOUT_ROOM; plot += 8, plots >>= 8) {
        uint64_t eight = ((((uint8_t)plots * ones) & own_bit) + 0x7F * ones) >> 7 & ones;
        memcpy(bytes + plot, &eight, sizeof eight);
    }
}

/* For each plot, `gain` times the number of these houses, or plots for them, that are around it. */
static void sum_around(Plots houses, int gain, int8_t *sums) {
    /* A house counts in its own column and the two beside it. The three sets add up to two binary digits. */
    Plots left = (houses & ~PLOTS_LEFT_EDGE) >> 1, right = houses << 1 & ~PLOTS_LEFT_EDGE & PLOTS_ALL;
    int8_t ones[LAYOUT_ROOM], twos[LAYOUT_ROOM], in_row[CITY_SIZE + LAYOUT_ROOM + CITY_SIZE] = {};
    unpack(left ^ houses ^ right, ones);
    unpack((left & right) | (houses & (left | right)), twos);
    for (int plot = 0; plot < LAYOUT_ROOM; plot++)
        in_row[CITY_SIZE + plot] = (int8_t)(ones[plot] + 2 * twos[plot]);
    for (int plot = 0; plot < LAYOUT_ROOM; plot++)
        sums[plot] =
            (int8_t)(gain * (in_row[plot] + in_row[plot + CITY_SIZE] + in_row[plot + 2 * CITY_SIZE]));
}

VECTORISED void layout_init(Layout *layout, const City *city) {
    Plots by_street = plots_around(city->streets), by_market = plots_around(city->markets);
    Plots by_factory = plots_around(city->factories);
    sum_around(city->houses & ~by_street, STREET_BONUS, layout->street);
    sum_around(city->houses & ~by_market, MARKET_BONUS, layout->market);
    sum_around(city->houses & ~by_factory, -SMOKE_PENALTY, layout->factory);
    Plots room = city_room_for(city, PLOT_HOUSE);
    sum_around(room & ~by_market, 1, layout->market_room);
    sum_around(room & ~by_street, 1, layout->street_room);

    int8_t street[LAYOUT_ROOM], market[LAYOUT_ROOM], smoke[LAYOUT_ROOM];
    unpack(by_street, street);
    unpack(by_market, market);
    unpack(by_factory, smoke);
    int hall_x = city->hall.x - city->corner.x, hall_y = city->hall.y - city->corner.y;
    for (int plot = 0; plot < LAYOUT_ROOM; plot++) {
        layout->house[plot] = (int8_t)(HOUSE_INCOME + STREET_BONUS * street[plot] +
                                       MARKET_BONUS * market[plot] - SMOKE_PENALTY * smoke[plot]);
        layout->hall_distance[plot] =
            (int8_t)(abs(plot % CITY_SIZE - hall_x) + abs(plot / CITY_SIZE - hall_y));
    }
}
