#include "engine/hearts/reference.h"

const char *const hearts_strategy_names[] = {
    "search", "lowest_duck", "lowest_high_early", "shortest_duck", "shortest_high_early", "moon",
    "random", NULL,
};

enum { EARLY_TRICKS = 4 };

/* Between equal ranks the lowest is the first of C, D, H, S, and the highest is the last. */
static card_set lowest(card_set cards)
{
    unsigned rank = RANK_TWO;
    while (!(cards & CARDS_OF_RANK(rank)))
        rank++;
    return CARD_BIT(cards_first(cards & CARDS_OF_RANK(rank)));
}

static card_set highest(card_set cards)
{
    unsigned rank = RANK_ACE;
    while (!(cards & CARDS_OF_RANK(rank)))
        rank--;
    return CARD_BIT(cards_last(cards & CARDS_OF_RANK(rank)));
}

static card_set any(card_set cards, struct rng *rng)
{
    return CARD_BIT(hearts_any_card(cards, rng));
}

static card_set not_queen(card_set cards)
{
    return hearts_prefer(cards & ~HEARTS_QUEEN, cards);
}

static struct hearts_choice lead_lowest(card_set legal)
{
    return (struct hearts_choice){lowest(not_queen(legal)),
                                  "the lowest card that may be led, QS aside"};
}

static struct hearts_choice lead_shortest(card_set legal)
{
    card_set shortest = 0;
    for (unsigned suit = CLUBS; suit < SUIT_COUNT; suit++) {
        card_set cards = legal & CARDS_OF_SUIT(suit);
        if ((cards & ~HEARTS_PENALTIES) &&
            (!shortest || cards_count(cards) < cards_count(shortest)))
            shortest = cards;
    }
    if (!shortest)
        return lead_lowest(legal);
    return (struct hearts_choice){lowest(not_queen(shortest)),
                                  "the lowest card of the shortest suit, hearts and QS aside"};
}

static struct hearts_choice follow_duck(card_set legal, card_id winning)
{
    card_set under = legal & hearts_below(winning);
    if (under)
        return (struct hearts_choice){highest(under), "the highest card that cannot win the trick"};
    return (struct hearts_choice){lowest(not_queen(legal)),
                                  "the lowest card, QS aside, as none stays under the winning one"};
}

static struct hearts_choice follow_high(card_set legal)
{
    return (struct hearts_choice){highest(not_queen(legal)),
                                  "the highest card of the suit led, QS aside"};
}

static struct hearts_choice discard(card_set legal)
{
    if (legal & HEARTS_QUEEN)
        return (struct hearts_choice){HEARTS_QUEEN, "the costliest card to keep"};
    if (legal & CARDS_OF_SUIT(HEARTS))
        return (struct hearts_choice){highest(legal & CARDS_OF_SUIT(HEARTS)), "the highest heart"};
    return (struct hearts_choice){highest(legal), "the highest card that may be discarded"};
}

static struct hearts_choice play_for_moon(const struct hearts_table *table, card_set legal)
{
    bool leads = table->trick_size == 0;
    if (!leads && !(legal & hearts_suit_of(table->winning)))
        return (struct hearts_choice){lowest(hearts_prefer(legal & ~HEARTS_PENALTIES, legal)),
                                      "the discard that a moon needs least"};
    if ((legal & HEARTS_QUEEN) && !(table->trick & HEARTS_HIGH_SPADES))
        return (struct hearts_choice){HEARTS_QUEEN, "played to win its 13 points for a moon"};
    if (leads)
        return (struct hearts_choice){highest(legal), "the highest card that may be led"};
    return follow_high(legal);
}

struct hearts_choice hearts_reference_play(enum hearts_strategy strategy,
                                           const struct hearts_table *table,
                                           const struct hearts_rules *rules, card_set hand,
                                           struct rng *rng)
{
    card_set legal = hearts_legal(table, rules, hand);
    if (cards_count(legal) == 1)
        return (struct hearts_choice){legal, "the only legal card"};
    if (strategy == HEARTS_RANDOM)
        return (struct hearts_choice){any(legal, rng), "drawn at random from the legal cards"};
    if (strategy == HEARTS_MOON)
        return play_for_moon(table, legal);

    bool shortest = strategy == HEARTS_SHORTEST_DUCK || strategy == HEARTS_SHORTEST_HIGH_EARLY;
    bool high_early =
        strategy == HEARTS_LOWEST_HIGH_EARLY || strategy == HEARTS_SHORTEST_HIGH_EARLY;
    if (table->trick_size == 0)
        return shortest ? lead_shortest(legal) : lead_lowest(legal);
    if (!(legal & hearts_suit_of(table->winning)))
        return discard(legal);
    if (high_early && table->tricks_done < EARLY_TRICKS)
        return follow_high(legal);
    return follow_duck(legal, table->winning);
}

struct hearts_choice hearts_reference_pass(enum hearts_strategy strategy, card_set hand,
                                           struct rng *rng)
{
    struct hearts_choice choice = {0};
    for (unsigned i = 0; i < HEARTS_PASS_SIZE; i++) {
        card_set kept = hand & ~choice.cards;
        if (strategy == HEARTS_RANDOM)
            choice = (struct hearts_choice){choice.cards | any(kept, rng), "drawn at random"};
        else if (strategy == HEARTS_MOON)
            choice = (struct hearts_choice){choice.cards | lowest(kept), "the three lowest cards"};
        else
            choice =
                (struct hearts_choice){choice.cards | highest(kept), "the three highest cards"};
    }
    return choice;
}
