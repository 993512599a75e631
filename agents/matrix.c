#include "agents/matrix.h"

#include <string.h>

#include "games/base/bounds.h"

/* Unrolled, the loop would not be vectorised. */
static void keep_larger(float *tops, const float *values, int count) {
#pragma GCC unroll 1
    for (int i = 0; i < count; i++)
        tops[i] = most(tops[i], values[i]);
}

/* The highest sum of the sites in a row of `legal`. It takes half a word at a time, a bit to a lane. */
static float best_site(const float *site_sums, const uint64_t *row, uint32_t words) {
    float tops[32];
    for (int i = 0; i < 32; i++)
        tops[i] = SCORE_NONE;
    for (uint32_t half = 0; half < 2 * words; half++, site_sums += 32) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)row + half * sizeof bits, sizeof bits);
        for (int i = 0; i < 32; i++) {
            float sum = site_sums[i];
            tops[i] = most(tops[i], bits & CHOICE_BITS[i] ? sum : SCORE_NONE);
        }
    }
    keep_larger(tops, tops + 16, 16);
    keep_larger(tops, tops + 8, 8);
    keep_larger(tops, tops + 4, 4);
    return most(most(tops[0], tops[1]), most(tops[2], tops[3]));
}

/* Clears the sites of a row that score less than `best` with its deed, and counts the others. */
static uint32_t keep_best_sites(const float *site_sums, float deed_sum, float best, uint64_t *row,
                                uint32_t words) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++, site_sums += 64) {
        uint32_t low = 0, high = 0;
        for (int i = 0; i < 32; i++) {
            low |= CHOICE_BITS[i] & -(uint32_t)(site_sums[i] + deed_sum == best);
            high |= CHOICE_BITS[i] & -(uint32_t)(site_sums[32 + i] + deed_sum == best);
        }
        row[word] &= (uint64_t)high << 32 | low;
        count += (uint32_t)__builtin_popcountll(row[word]);
    }
    return count;
}

/* Lists the deeds that have a site left, and returns how many. */
static uint32_t list_deeds(const Candidates *candidates, uint32_t words, uint32_t *deeds) {
    uint32_t count = 0;
    for (uint32_t deed = 0; deed < candidates->deed_count; deed++) {
        uint64_t sites = 0;
        for (uint32_t word = 0; word < words; word++)
            sites |= candidates->legal[deed * words + word];
        deeds[count] = deed;
        count += sites != 0;
    }
    return count;
}

/* The rows of `deeds` hold more than `nth` pairs. */
static Move nth_pair(const Candidates *candidates, uint32_t words, const uint32_t *deeds, uint32_t nth) {
    for (;; deeds++)
        for (uint32_t word = 0; word < words; word++)
            for (uint64_t bits = candidates->legal[*deeds * words + word]; bits; bits &= bits - 1)
                if (nth-- == 0)
                    return (Move){.site = candidates->sites[word * 64 + (uint32_t)__builtin_ctzll(bits)],
                                  .deed = candidates->deeds[*deeds]};
}

static bool pick_from_rows(Choice *choice, uint32_t words, Random *random, Pick *pick) {
    const Candidates *candidates = &choice->candidates;
    const float *site_sums = choice->sums[SCOPE_SITE], *deed_sums = choice->sums[SCOPE_DEED];
    uint32_t *deeds = choice->ties, count = list_deeds(candidates, words, deeds), tied = 0, pairs = 0;

    /* The deeds that tie for the best so far are moved to the front. A better one starts that list anew. */
    float best = SCORE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t deed = deeds[i];
        float score = best_site(site_sums, candidates->legal + deed * words, words) + deed_sums[deed];
        tied &= -(uint32_t)(score <= best);
        deeds[tied] = deed;
        tied += score >= best;
        best = most(best, score);
    }
    if (!is_finite(best) || best == SCORE_NONE)
        return false;
    for (uint32_t i = 0; i < tied; i++)
        pairs += keep_best_sites(site_sums, deed_sums[deeds[i]], best, candidates->legal + deeds[i] * words,
                                 words);
    *pick = (Pick){.move = nth_pair(candidates, words, deeds, random_below(random, pairs)), .score = best};
    return true;
}

VECTORISED bool matrix_pick(Choice *choice, Random *random, Pick *pick) {
    const Candidates *candidates = &choice->candidates;
    if (!all_finite(choice->sums[SCOPE_SITE], candidates->site_count) ||
        !all_finite(choice->sums[SCOPE_DEED], candidates->deed_count))
        return false;
    /* Most rows are a single word. With that as a constant, the loops over words vanish. */
    uint32_t words = candidates_words(candidates);
    return words == 1 ? pick_from_rows(choice, 1, random, pick) : pick_from_rows(choice, words, random, pick);
}
