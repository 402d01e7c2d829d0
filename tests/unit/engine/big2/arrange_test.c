#include "engine/big2/arrange.h"
#include "tests/unit/engine/big2/support.h"

/* The textbook way: every subset of the hand, split at every play that holds its lowest card. */
static unsigned fewest_by_subsets(const struct big2_rules *rules, big2_cards hand)
{
    unsigned size = cards_count(hand), subsets = 1U << size, play_count = 0;
    unsigned *plays = alloc_array(subsets, sizeof *plays);
    uint8_t *fewest = alloc_zeroed(subsets, 1);
    for (unsigned subset = 1; subset < subsets; subset++) {
        big2_cards cards = 0, rest = hand;
        for (unsigned i = 0; i < size; i++, rest &= rest - 1)
            cards |= subset >> i & 1 ? big2_lowest(rest) : 0;
        if (big2_classify(rules, cards).kind != BIG2_NO_PLAY)
            plays[play_count++] = subset;
        fewest[subset] = BIG2_MAX_HAND;
        for (unsigned i = 0; i < play_count; i++) {
            if (!(plays[i] & ~subset))
                fewest[subset] = MIN_OF(fewest[subset], fewest[subset ^ plays[i]] + 1);
        }
    }
    unsigned count = fewest[subsets - 1];
    free(plays);
    free(fewest);
    return count;
}

static void assert_splits(const struct big2_rules *rules, big2_cards hand,
                          struct big2_arrangement arrangement)
{
    for (unsigned i = 0; i < arrangement.count; i++) {
        struct big2_play play = arrangement.plays[i];
        assert_int_equal(big2_classify(rules, play.cards).kind, play.kind);
        assert_in_range(play.kind, BIG2_SINGLE, BIG2_ROYAL_FLUSH);
        assert_int_equal(play.cards & ~hand, 0);
        hand ^= play.cards;
    }
    assert_int_equal(hand, 0);
}

TEST(fewest_matches_a_search_of_all_subsets)
{
    const big2_cards pools[] = {BIG2_DECK, BIG2_SUIT(0) | BIG2_SUIT(3), 0xff0000000ffff};
    struct rng rng = rng_seeded(3);
    unsigned improved = 0;
    for (unsigned round = 0; round < 150; round++) {
        struct big2_rules rules = big2_any_rules(&rng);
        big2_cards hand = big2_draw(pools[round % 3], round < 3 ? 16 : 13 - round % 4, &rng);
        struct big2_arrangement fewest = big2_arrange_fewest(&rules, hand);
        struct big2_arrangement greedy = big2_arrange_greedy(&rules, hand);
        assert_splits(&rules, hand, fewest);
        assert_splits(&rules, hand, greedy);
        assert_int_equal(fewest.count, fewest_by_subsets(&rules, hand));
        improved += fewest.count < greedy.count;
    }
    assert_true(improved > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fewest_matches_a_search_of_all_subsets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
