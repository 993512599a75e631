/* A person's orders wait in the hand until the council asks the question that they answer. Where there is no
   order, the minister for that work (the deputy) decides. With no minister, the answer is to wait. */
#include "games/rts/nations/controls.h"

#include <limits.h>
#include <string.h>

#include "games/base/bounds.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/route.h"
#include "games/rts/nations/troop.h"

enum { MINISTER_BUILDS, MINISTER_PRODUCES, MINISTER_FIGHTS, MINISTERS };
enum { NO_CITY = MAX_CITIES, REMARK_BEATS = 4 * GAME_BEATS_PER_SECOND };

typedef struct {
    bool ready;
    bool ministers[MINISTERS];
    uint8_t plans[MAX_CELLS];  /* a PlotKind to build, or PLOT_OPEN */
    uint32_t wanted;           /* a bit for each TroopKind to produce */
    uint8_t goals[MAX_CITIES]; /* for the force that is posted to each city */
    uint8_t raid, call;
    char remark[CAPTION_SIZE];
    int32_t remark_beats;
} Hand;

/* In the order of PlotKind from the house, of TroopKind, and of the ministers. */
static const char BUILD_KEYS[] = "hmbtfwogri", TROOP_KEYS[] = "1234", MINISTER_KEYS[] = "789";

static const char HOW_TO_PLAY[] =
    "Take every city hall:\n"
    "  Cities give gold, factories make troops, and troops fight by themselves.\n"
    "  Tanks beat infantry, infantry fighters, fighters bombers, bombers tanks.\n"
    "Point with the mouse or the arrows (Shift: faster), and press:\n"
    "  h house  m market  b barracks  t tank works  f airfield  w wall  r road\n"
    "  o fortress  g anti-air gun  i bridge  x drop the plans of this city\n"
    "  a all forces march here   v bombers raid here   c call your partner here\n"
    "  Drag from a city or a troop to send its force. Space starts and ends a drag.\n"
    "Factories and ministers:\n"
    "  1 infantry  2 tanks  3 fighters  4 bombers: make only these (again: stop)\n"
    "  7 building  8 production  9 war: a minister sees to it, where you give no\n"
    "  order. At the start, you have the first two, and the war is yours.\n";

static void remark(Hand *hand, const char *what, const char *text) {
    snprintf(hand->remark, sizeof hand->remark, "%s: %s", what, text);
    hand->remark_beats = REMARK_BEATS;
}

static int key_number(const char *keys, char key) {
    const char *found = strchr(keys, key);
    return found ? (int)(found - keys) : -1;
}

static void plan(const War *war, int32_t seat, Hand *hand, Cell cell, int kind) {
    const City *city = &war->cities[war_city_at(war, cell)];
    bool has_room = city_room_for(city, kind) & plots_only(city_plot(city, cell));
    remark(hand, plot_rules[kind].name,
           city->owner != seat ? "not your city"
           : has_room          ? "planned"
                               : "no room here");
    if (city->owner == seat && has_room)
        hand->plans[grid_index(war->grid, cell)] = (uint8_t)kind;
}

static void drop_plans(const War *war, Hand *hand, const City *city) {
    for (int plot = 0; plot < CITY_PLOTS; plot++)
        hand->plans[grid_index(war->grid, city_cell(city, plot))] = PLOT_OPEN;
}

/* `from` is NO_CITY for all of them. */
static void send_forces(const War *war, int32_t seat, Hand *hand, int from, int to) {
    bool any = false;
    for (int city = 0; city < war->city_count; city++)
        if ((from == NO_CITY || from == city) && war->cities[city].posted[seat]) {
            hand->goals[city] = (uint8_t)to;
            any = true;
        }
    remark(hand, "march", any ? "ordered" : "no troops to send");
}

static void press(const War *war, int32_t seat, Hand *hand, Cell cell, char key) {
    int city = war_city_at(war, cell);
    int building = key_number(BUILD_KEYS, key), troop = key_number(TROOP_KEYS, key),
        minister = key_number(MINISTER_KEYS, key);
    if (building >= 0) {
        plan(war, seat, hand, cell, PLOT_HOUSE + building);
    } else if (troop >= 0) {
        hand->wanted ^= 1U << troop;
    } else if (minister >= 0) {
        hand->ministers[minister] ^= true;
    } else if (key == 'x') {
        drop_plans(war, hand, &war->cities[city]);
    } else if (key == 'a') {
        send_forces(war, seat, hand, NO_CITY, city);
    } else if (key == 'v') {
        hand->raid = (uint8_t)city;
        remark(hand, "raid", war->nations[seat].troops_of[TROOP_BOMBER] ? "ordered" : "waits for bombers");
    } else if (key == 'c') {
        hand->call = partner_can_act(war, seat, city) ? (uint8_t)city : NO_CITY;
        remark(hand, partner_name(war->nations[seat].partner),
               hand->call == NO_CITY ? "cannot act here" : "called");
    }
}

/* The force of the troop on a cell, or else of the city. */
static int force_at(const War *war, int32_t seat, Cell cell) {
    for (int tier = TIER_GROUND; tier <= TIER_AIR; tier++) {
        int id = troop_at(war, tier, cell);
        if (id && troop_nation(id) == seat && troop_of(war, id)->kind != TROOP_BOMBER)
            return troop_of(war, id)->post;
    }
    return war_city_at(war, cell);
}

static void handle(const void *state, int32_t seat, void *memory, Gesture gesture) {
    const War *war = state;
    Hand *hand = memory;
    Cell from = cell_at(gesture.from.x, gesture.from.y), to = cell_at(gesture.to.x, gesture.to.y);
    if (!hand->ready) {
        hand->ready = hand->ministers[MINISTER_BUILDS] = hand->ministers[MINISTER_PRODUCES] = true;
        hand->raid = hand->call = NO_CITY;
        memset(hand->goals, NO_CITY, sizeof hand->goals);
    }
    if (gesture.kind == GESTURE_KEY)
        press(war, seat, hand, to, gesture.key);
    else if (gesture.kind == GESTURE_DRAG && !cell_equals(from, to))
        send_forces(war, seat, hand, force_at(war, seat, from), war_city_at(war, to));
    else if (gesture.kind == GESTURE_BEAT)
        hand->remark_beats -= hand->remark_beats > 0;
}

/* ---- Answering the council. Each of these says whether it had an order to give. ---- */

/* Leaves that one pair, if it is legal. */
static bool keep_only(Candidates *candidates, uint32_t site_code, uint32_t deed_code) {
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++)
        for (uint32_t site = 0; candidates->deeds[deed] == deed_code && site < candidates->site_count;
             site++) {
            uint64_t *word = &candidates_row(candidates, deed)[site / 64], bit = UINT64_C(1) << site % 64;
            if (candidates->sites[site] != site_code || !(*word & bit))
                continue;
            memset(candidates->legal, 0,
                   sizeof *word * candidates->deed_count * candidates_words(candidates));
            *word = bit;
            return true;
        }
    return false;
}

/* Leaves the deeds whose codes have a bit in `orders`, if any of them is legal. */
static bool keep_deeds(Candidates *candidates, uint32_t orders) {
    uint32_t words = candidates_words(candidates);
    uint64_t left = 0;
    for (uint32_t word = 0; word < candidates->deed_count * words; word++)
        left |= orders >> candidates->deeds[word / words] & 1 ? candidates->legal[word] : 0;
    for (uint32_t word = 0; left && word < candidates->deed_count * words; word++)
        if (!(orders >> candidates->deeds[word / words] & 1))
            candidates->legal[word] = 0;
    return left;
}

/* A plan that has lost its room is dropped. */
static bool order_plan(const War *war, Hand *hand, const City *city, Candidates *candidates) {
    for (int plot = 0; plot < CITY_PLOTS; plot++) {
        uint8_t *planned = &hand->plans[grid_index(war->grid, city_cell(city, plot))], kind = *planned;
        *planned = PLOT_OPEN;
        if (kind != PLOT_OPEN && keep_only(candidates, (uint32_t)plot, (uint32_t)ORDER_TO_BUILD(kind)))
            return true;
    }
    return false;
}

/* A force goes city by city, by one that it can walk to if there is any, and takes its goal along. */
static bool order_march(const War *war, Hand *hand, int from, Candidates *candidates) {
    int goal = hand->goals[from], next = from, cheapest = INT_MAX;
    if (goal == NO_CITY)
        return false;
    for (uint32_t site = 1; from != goal && site < candidates->site_count; site++) {
        int city = (int)candidates->sites[site];
        int cost = war_city_distance(war, city, goal) +
                   (route_steps(war, city, war->cities[from].hall) == ROUTE_FAR ? MAX_CITIES : 0);
        if (cost < cheapest) {
            next = city;
            cheapest = cost;
        }
    }
    hand->goals[from] = NO_CITY;
    if (next != from)
        hand->goals[next] = (uint8_t)goal;
    return keep_only(candidates, (uint32_t)next, ORDER_MARCH);
}

static bool order_once(uint8_t *city, Order order, Candidates *candidates) {
    uint8_t site = *city;
    *city = NO_CITY;
    return keep_only(candidates, site, order);
}

static bool give_order(const War *war, Hand *hand, Decision decision, Candidates *candidates) {
    switch (decision.topic) {
    case TOPIC_BUILD:
        return order_plan(war, hand, &war->cities[decision.actor], candidates);
    case TOPIC_PRODUCE:
        return hand->wanted && (keep_deeds(candidates, hand->wanted << ORDER_PRODUCE) ||
                                keep_deeds(candidates, 1 << ORDER_WAIT));
    case TOPIC_MARCH:
        return order_march(war, hand, decision.actor, candidates);
    case TOPIC_RAID:
        return order_once(&hand->raid, ORDER_RAID, candidates);
    case TOPIC_PARTNER:
        return order_once(&hand->call, ORDER_CALL, candidates);
    default:
        return false; /* a target only guides the ministers */
    }
}

static bool steer(const void *state, void *memory, Decision decision, Candidates *candidates) {
    Hand *hand = memory;
    int minister = decision.topic == TOPIC_BUILD     ? MINISTER_BUILDS
                   : decision.topic == TOPIC_PRODUCE ? MINISTER_PRODUCES
                                                     : MINISTER_FIGHTS;
    if (give_order(state, hand, decision, candidates) || hand->ministers[minister])
        return true;
    if (decision.topic == TOPIC_MARCH)
        keep_only(candidates, (uint32_t)decision.actor, ORDER_MARCH);
    else
        keep_deeds(candidates, 1 << ORDER_WAIT);
    return true;
}

/* ---- The picture ---- */

static void mark_city(const War *war, int city, int offset, const char *text, Canvas *canvas) {
    if (city != NO_CITY)
        canvas_mark(canvas, war->cities[city].hall.x + offset, war->cities[city].hall.y - 1, text, INK_ACCENT,
                    true);
}

static void say_orders(const War *war, int32_t seat, const Hand *hand, Canvas *canvas) {
    static const char *const WORK[MINISTERS] = {"building", "production", "war"};
    canvas_say(canvas, SPOT_ASIDE, INK_ACCENT, "%s", hand->remark_beats ? hand->remark : " ");
    for (int minister = 0; minister < MINISTERS; minister++)
        canvas_say(canvas, SPOT_ASIDE, INK_PLAIN, "%c %s: %s", MINISTER_KEYS[minister], WORK[minister],
                   hand->ministers[minister] ? "minister" : "you");
    for (int kind = 0; kind < TROOP_COMMANDO; kind++)
        if (hand->wanted >> kind & 1)
            canvas_say(canvas, SPOT_ASIDE, INK_PLAIN, "%c making %s", TROOP_KEYS[kind],
                       troop_rules[kind].name);
    const Nation *nation = &war->nations[seat];
    int rest = (nation->partner_free - war_tick(war) + SECOND - 1) / SECOND;
    if (nation->partner != PARTNER_NONE)
        canvas_say(canvas, SPOT_ASIDE, INK_PLAIN, rest > 0 ? "c %s: ready in %d s" : "c %s: ready",
                   partner_name(nation->partner), rest);
}

static void draw(const void *state, int32_t seat, const void *memory, Canvas *canvas) {
    const War *war = state;
    const Hand *hand = memory;
    for (uint32_t index = 0; index < grid_size(war->grid); index++) {
        Cell cell = grid_cell(war->grid, index);
        if (hand->plans[index] != PLOT_OPEN && war_owner_at(war, cell) == seat)
            canvas_put(canvas, cell.x, cell.y, plot_rules[hand->plans[index]].glyph, INK_ACCENT);
    }
    for (int city = 0; city < war->city_count; city++)
        mark_city(war, war->cities[city].posted[seat] ? hand->goals[city] : NO_CITY, 0, "><", canvas);
    mark_city(war, hand->raid, -1, "v", canvas);
    mark_city(war, hand->call, 1, "c", canvas);
    say_orders(war, seat, hand, canvas);
}

/* The focus keeps its size, and follows the camera. */
static void look(void *state, Spot middle) {
    War *war = state;
    int top = clamp(middle.y - war->focus_size.y / 2, 0, war->grid.height - war->focus_size.y);
    war->focus_corner = cell_at(war_wrap(war, middle.x - war->focus_size.x / 2), top);
}

const Controls nations_controls = {
    .how_to_play = HOW_TO_PLAY,
    .keys = "drag: march  a all march  h m b t f w o g r i build  1-4 troops  v raid",
    .deputy = "hard",
    .hand_size = sizeof(Hand),
    .handle = handle,
    .steer = steer,
    .draw = draw,
    .look = look,
};
