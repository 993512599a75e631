/* A unit's turn: every cell that it can reach, with every action and target from there; then a skill. */
#include "games/rts/tactics/parts.h"

TaskResult turn_ask(Battle *battle, int32_t seat, Slice *slice, Decision *next) {
    if (battle->skill_asker != NOBODY) {
        *next = (Decision){
            .seat = seat, .actor = (int32_t)battle->skill_asker, .topic = TOPIC_SKILL, .follow_up = true};
        battle->skill_asker = NOBODY;
        return TASK_ASKS;
    }
    for (uint32_t number; slice_take(slice, &number);) {
        uint32_t id = battle_id(battle, seat, number);
        if (battle_vitals(battle, id)->hp == 0)
            continue;
        unit_intend(battle, id, NO_INTENT);
        search_around(battle, id);
        *next = (Decision){.seat = seat, .actor = (int32_t)id, .topic = TOPIC_UNIT};
        return TASK_ASKS;
    }
    return TASK_DONE;
}

typedef struct {
    Window reach;
    const Battle *battle;
    uint32_t id, count;
    bool is_short;
    Cell corner;
    uint32_t *deeds;
    uint64_t *legal;
} Listing;

/* Writes the deed and its row of `legal`, and counts it only if it has a site, which needs no branch. */
WINDOW_FUNCTION void list_deed(Listing *listing, uint32_t action, Cell aim, Window sites) {
    listing->deeds[listing->count] = deed_code(action, aim);
    if (listing->is_short) {
        typedef uint8_t ShortRows __attribute__((vector_size(SHORT_WIDTH)));
        ShortRows rows =
            __builtin_convertvector(__builtin_shufflevector(sites, sites, 0, 1, 2, 3, 4, 5, 6, 7), ShortRows);
        listing->legal[listing->count] = (uint64_t)rows;
        listing->count += (uint64_t)rows != 0;
    } else {
        memcpy(listing->legal + listing->count * (WINDOW_CELLS / 64), &sites, sizeof sites);
        listing->count += !window_is_empty(sites);
    }
}

/* Ranges are symmetric: the sites that reach a cell are those that it would reach. */
static void list_aim(Listing *listing, uint32_t action, Cell aim) {
    const Stencil *range = &listing->battle->stencils.range[action];
    list_deed(listing, action, aim, listing->reach & stencil_window(range, aim, listing->corner));
}

/* The other allies nearby who are wounded. Only their cells are filled in. */
static const Crowd *find_patients(const Listing *listing, Crowd *patients) {
    const Battle *battle = listing->battle;
    const Crowd *allies = &battle->view.allies;
    uint32_t count = 0;
    for (uint32_t i = 0; i < allies->count; i++) {
        uint32_t ally = allies->ids[i];
        if (ally != listing->id && battle_vitals(battle, ally)->hp < battle_class(battle, ally)->hp)
            patients->cells[count++] = allies->cells[i];
    }
    patients->count = count;
    return patients;
}

/* The four windows that meet at the unit hold every cell that a move and a spell can reach. */
static void list_ground(Listing *listing, uint32_t action, const Crowd *subjects) {
    const Battle *battle = listing->battle;
    Cell own = battle_body(battle, listing->id)->cell;
    for (int quarter = 0; quarter < 4; quarter++) {
        Cell corner = cell_at(own.x - quarter % 2 * WINDOW_SIDE, own.y - quarter / 2 * WINDOW_SIDE);
        Window useful = {};
        for (uint32_t i = 0; i < subjects->count; i++)
            useful |= stencil_window(&battle->stencils.blast[action], subjects->cells[i], corner);
        Cell aims[WINDOW_CELLS];
        uint32_t count = window_list(useful & battle_window(battle, PLANE_GROUND, corner), corner, aims, 0);
        for (uint32_t i = 0; i < count; i++)
            list_aim(listing, action, aims[i]);
    }
}

static void list_action(Listing *listing, uint32_t action) {
    if (tactics_actions[action].aim == AT_SELF) {
        list_deed(listing, action, battle_body(listing->battle, listing->id)->cell, listing->reach);
        return;
    }
    Crowd patients;
    const Crowd *subjects =
        tactics_actions[action].healing ? find_patients(listing, &patients) : &listing->battle->view.enemies;
    if (tactics_actions[action].aim == AT_GROUND)
        list_ground(listing, action, subjects);
    else
        for (uint32_t i = 0; i < subjects->count; i++)
            list_aim(listing, action, subjects->cells[i]);
}

static void list_sites(const View *view, Candidates *candidates) {
    uint32_t *sites = candidates->sites;
    if (view_is_short(view))
        for (uint32_t site = 0; site < 64; site++)
            sites[site] = site / SHORT_WIDTH * WINDOW_SIDE + site % SHORT_WIDTH;
    else
        for (uint32_t site = 0; site < WINDOW_CELLS; site++)
            sites[site] = site;
    candidates->site_count = (uint32_t)(view_rows(view) * view_width(view));
}

VECTORISED void turn_list(const Battle *battle, uint32_t id, Candidates *candidates) {
    const View *view = &battle->view;
    list_sites(view, candidates);
    Listing listing = {.reach = view_is_short(view) ? view_short_sites(view->reach) : view->reach,
                       .battle = battle,
                       .id = id,
                       .is_short = view_is_short(view),
                       .corner = view_corner(view),
                       .deeds = candidates->deeds,
                       .legal = candidates->legal};
    for (uint32_t left = view->usable; left; left &= left - 1)
        list_action(&listing, (uint32_t)__builtin_ctz(left));
    candidates->deed_count = listing.count;
}

static uint32_t skills_for(const Battle *battle, uint32_t id) {
    uint32_t means = tactics_actions[battle_intent(battle, id)->action].means, skills = 0;
    for (uint32_t skill = 0; skill < SKILL_COUNT; skill++)
        skills |= (tactics_skills[skill].means >> means & 1) << skill;
    return skills;
}

void turn_list_skills(const Battle *battle, uint32_t id, Candidates *candidates) {
    list_plain(candidates, skills_for(battle, id));
}

void turn_play(Battle *battle, uint32_t id, Move move) {
    Intent intent = {.action = (uint8_t)deed_action(move.deed), .target = NOBODY, .aim = deed_aim(move.deed)};
    const Action *action = &tactics_actions[intent.action];
    if (action->aim == AT_UNIT) {
        intent.target = *battle_occupant(battle, intent.aim);
        intent.damage = (int16_t)(action->damage ? battle_damage(battle, action, intent.target) : 0);
    }
    unit_intend(battle, id, intent);

    unit_lift(battle, id);
    unit_put(battle, id, site_cell(view_corner(&battle->view), move.site));

    if (battle_vitals(battle, id)->skill_ready_at <= battle_tick(battle) &&
        skills_for(battle, id) != 1 << SKILL_NONE)
        battle->skill_asker = id;
}
