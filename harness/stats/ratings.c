#include "harness/stats/ratings.h"

#include <assert.h>
#include <stdlib.h>

#include "games/base/memory.h"
#include "harness/stats/likelihood.h"

/* A set of agents, a bit each. */
typedef uint64_t Set;

typedef struct {
    const RatedPairing *pairings;
    size_t pairing_count, agent_count;
    const Luck *luck;
    /* For each agent: itself and those that it played, took points from, or gave points to, directly or
       through others. */
    Set linked[RATINGS_MAX_AGENTS], below[RATINGS_MAX_AGENTS], above[RATINGS_MAX_AGENTS];
} Table;

static Set only(size_t agent) {
    return (Set)1 << agent;
}

static int size_of(Set set) {
    return __builtin_popcountll(set);
}

/* An agent's index among the members of its group. */
static size_t place_in(Set group, size_t agent) {
    return (size_t)size_of(group & (only(agent) - 1));
}

static void close_transitively(Set *relation, size_t count) {
    for (size_t through = 0; through < count; through++) {
        relation[through] |= only(through);
        for (size_t agent = 0; agent < count; agent++)
            if (relation[agent] & only(through))
                relation[agent] |= relation[through];
    }
}

static void note_points(Table *table, size_t taker, size_t giver, double points) {
    if (points <= 0)
        return;
    table->below[taker] |= only(giver);
    table->above[giver] |= only(taker);
    table->linked[taker] |= only(giver);
    table->linked[giver] |= only(taker);
}

static void relate(Table *table) {
    for (size_t i = 0; i < table->pairing_count; i++) {
        const RatedPairing *pairing = &table->pairings[i];
        assert(pairing->a != pairing->b && pairing->a < table->agent_count &&
               pairing->b < table->agent_count);
        note_points(table, pairing->a, pairing->b, pairing->tally->total);
        note_points(table, pairing->b, pairing->a, (double)pairing->tally->samples - pairing->tally->total);
    }
    close_transitively(table->linked, table->agent_count);
    close_transitively(table->below, table->agent_count);
    close_transitively(table->above, table->agent_count);
}

/* A member of the largest tier. Among equals: the one that can be ranked against most agents, then the one
   nearest the middle of the ladder. */
static size_t find_core(const Table *table, Set group) {
    size_t best = 0;
    int best_merit = 0;
    for (size_t agent = 0; agent < table->agent_count; agent++) {
        Set below = table->below[agent], above = table->above[agent];
        int merit = (size_of(below & above) << 16) + (size_of(below | above) << 8) -
                    abs(size_of(below) - size_of(above));
        if (group & only(agent) && merit > best_merit) {
            best = agent;
            best_merit = merit;
        }
    }
    return best;
}

static Likelihood *likelihood_of(const Table *table, Set group) {
    Likelihood *likelihood = memory_zeroed(1, sizeof *likelihood);
    likelihood->agent_count = (size_t)size_of(group);
    for (size_t i = 0; i < table->pairing_count; i++) {
        const RatedPairing *pairing = &table->pairings[i];
        if (!(group & only(pairing->a)) || pairing->tally->samples == 0)
            continue;
        assert(likelihood->link_count < COUNT_OF(likelihood->links));
        double games = (double)pairing->tally->games, score = tally_score(pairing->tally).value;
        likelihood->links[likelihood->link_count++] = (Link){
            .a = place_in(group, pairing->a),
            .b = place_in(group, pairing->b),
            .points_a = games * score,
            .points_b = games * (1 - score),
            .dispersion = games / tally_effective_games(pairing->tally),
        };
    }
    return likelihood;
}

/* An agent's strength less the core's mean, as a weighted sum of the group's strengths. */
static Strengths against_core(Set group, Set core, size_t agent) {
    Strengths contrast = {{}};
    for (size_t member = 0; member < RATINGS_MAX_AGENTS; member++)
        if (core & only(member))
            contrast.at[place_in(group, member)] = -1.0 / size_of(core);
    contrast.at[place_in(group, agent)] += 1;
    return contrast;
}

/* What sharing their seeds does to the variance of a rating, given each member's influence on it. */
static double inflation_of(const Table *table, Set group, Strengths influence) {
    double weights[RATINGS_MAX_AGENTS] = {};
    for (size_t agent = 0; agent < table->agent_count; agent++)
        if (group & only(agent))
            weights[agent] = influence.at[place_in(group, agent)];
    return luck_inflation(table->luck, weights);
}

static Rating rate(const Likelihood *likelihood, const Strengths *best, const Strengths *contrast,
                   double inflation, bool has_floor, bool has_ceiling) {
    Rating rating = {.kind = RATING_UNKNOWN, .elo = {.low = -INFINITY, .high = INFINITY}};
    if (has_floor) {
        rating.kind = RATING_AT_LEAST;
        rating.elo.value = INFINITY;
        rating.elo.low = ELO_PER_LOGIT * likelihood_bound(likelihood, best, contrast, inflation, -1);
    }
    if (has_ceiling) {
        rating.kind = RATING_AT_MOST;
        rating.elo.value = -INFINITY;
        rating.elo.high = ELO_PER_LOGIT * likelihood_bound(likelihood, best, contrast, inflation, 1);
    }
    if (has_floor && has_ceiling) {
        rating.kind = RATING_FINITE;
        rating.elo.value = ELO_PER_LOGIT * strengths_dot(contrast, best, likelihood->agent_count);
    }
    return rating;
}

static void rate_group(const Table *table, Set group, size_t group_number, Rating *ratings) {
    size_t member = find_core(table, group);
    Set above = table->above[member], below = table->below[member], core = above & below;
    if (group == only(member)) /* It played no games. */
        above = below = core = 0;
    Likelihood *likelihood = likelihood_of(table, group);
    Strengths best = likelihood_maximise(likelihood);
    for (size_t agent = 0; agent < table->agent_count; agent++) {
        if (!(group & only(agent)))
            continue;
        Strengths contrast = against_core(group, core, agent);
        /* Outside the core, a rating rests on games with no surprise in them. */
        double inflation =
            table->luck && core & only(agent)
                ? inflation_of(table, group, likelihood_influence(likelihood, &best, &contrast))
                : 1;
        ratings[agent] = core == only(agent) ? (Rating){.kind = RATING_FINITE}
                                             : rate(likelihood, &best, &contrast, inflation,
                                                    above & only(agent), below & only(agent));
        ratings[agent].group = group_number;
    }
    free(likelihood);
}

size_t ratings_fit(const RatedPairing *pairings, size_t pairing_count, size_t agent_count, const Luck *luck,
                   Rating *ratings) {
    assert(agent_count <= RATINGS_MAX_AGENTS);
    Table table = {
        .pairings = pairings, .pairing_count = pairing_count, .agent_count = agent_count, .luck = luck};
    relate(&table);
    size_t group_count = 0;
    for (size_t agent = 0; agent < agent_count; agent++)
        if (place_in(table.linked[agent], agent) == 0)
            rate_group(&table, table.linked[agent], group_count++, ratings);
    return group_count;
}
