#include "games/rts/nations/council.h"

#include "games/rts/nations/city.h"
#include "games/rts/nations/partner.h"
#include "games/rts/nations/wing.h"

const char *const topic_names[] = {"build", "produce", "war", "march", "raid", "partner", nullptr};

/* Whether a nation has something to decide on a topic. It may set the actor. */
typedef bool Question(const War *war, int nation, int32_t *actor);

static inline TaskResult ask_nations(const War *war, Slice *slice, Topic topic, Question *question,
                                     Decision *next) {
    for (uint32_t turn; slice_take(slice, &turn);) {
        int nation = war_nation_in_turn(war, turn);
        int32_t actor = nation;
        if (!war->nations[nation].fell && question(war, nation, &actor)) {
            *next = (Decision){.seat = nation, .actor = actor, .topic = (int32_t)topic};
            return TASK_ASKS;
        }
    }
    return TASK_DONE;
}

/* The city whose builders have been idle longest. */
static bool can_build(const War *war, int nation, int32_t *actor) {
    if (war->nations[nation].gold < 0)
        return false;
    int32_t earliest = war_tick(war) + 1;
    for (int city = 0; city < war->city_count; city++) {
        const City *place = &war->cities[city];
        if (place->owner == nation && place->builders_free < earliest && !city_is_invaded(place)) {
            earliest = place->builders_free;
            *actor = city;
        }
    }
    return earliest <= war_tick(war);
}

static bool can_produce(const War *war, int nation, int32_t *) {
    const Nation *asked = &war->nations[nation];
    if (asked->gold < 0 || asked->troops >= nation_supply(asked) || asked->production_held)
        return false;
    for (const City *city = war->cities; city < war->cities + war->city_count; city++)
        for (int factory = 0; factory < CITY_FACTORIES && city->owner == nation; factory++)
            if (city_factory_is_idle(war, city, factory))
                return true;
    return false;
}

/* A nation that stands always has a border with somebody. */
static bool can_choose_target(const War *war, int nation, int32_t *) {
    return war->nations[nation].cities < war->city_count;
}

static bool can_raid(const War *war, int nation, int32_t *) {
    return wing_is_ready(war, nation);
}

static bool can_call(const War *war, int nation, int32_t *) {
    for (int city = 0; city < war->city_count && war->nations[nation].partner_free <= war_tick(war); city++)
        if (partner_can_act(war, nation, city))
            return true;
    return false;
}

TaskResult council_ask_build(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_BUILD, can_build, next);
}

/* A nation is asked again and again, until it waits or can produce no more. */
TaskResult council_ask_produce(void *state, Slice *slice, Decision *next) {
    War *war = state;
    if (ask_nations(war, slice, TOPIC_PRODUCE, can_produce, next) == TASK_ASKS) {
        slice->next--;
        return TASK_ASKS;
    }
    for (int nation = 0; nation < war->nation_count; nation++)
        war->nations[nation].production_held = false;
    return TASK_DONE;
}

TaskResult council_ask_war(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_WAR, can_choose_target, next);
}

TaskResult council_ask_raid(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_RAID, can_raid, next);
}

TaskResult council_ask_partner(void *state, Slice *slice, Decision *next) {
    return ask_nations(state, slice, TOPIC_PARTNER, can_call, next);
}

/* The troops of one nation that are posted to one city are a force. It is asked where to go once some of it
   has got there. The objects are every city for the first nation in turn, then every city for the next. */
TaskResult council_ask_march(void *state, Slice *slice, Decision *next) {
    const War *war = state;
    for (uint32_t force; slice_take(slice, &force);) {
        int city = (int)force % war->city_count,
            nation = war_nation_in_turn(war, force / (uint32_t)war->city_count);
        if (war->cities[city].posted[nation] && worth_sum(war->cities[city].present_of[nation])) {
            *next = (Decision){.seat = nation, .actor = city, .topic = TOPIC_MARCH};
            return TASK_ASKS;
        }
    }
    return TASK_DONE;
}
