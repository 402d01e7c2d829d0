#include "tools/hearts_match/blunders.h"

#include <stdio.h>
#include <string.h>

/* A moon is obvious once one seat has all the points, and half of the 14 cards that carry them. */
enum { OBVIOUS_MOON_CARDS = 7 };

static const char *const names[BLUNDER_KINDS] = {
    [TAKES_QUEEN] = "took QS from last seat when able to duck",
    [KING_UNDER_ACE] = "played KS and not QS under AS",
    [DEAD_LEAD] = "led a suit that nobody else held, with a safe lead in hand",
    [LETS_MOON_RUN] = "let an obvious moon run that a trick without QS was sure to stop",
};

static bool is_safe_lead(card_id card, card_set others)
{
    return (others & hearts_above(card)) && !(others & hearts_below(card));
}

static bool stops_obvious_moon(const struct hearts_view *view, card_id card, card_set others)
{
    const struct hearts_table *table = &view->match.table;
    unsigned seat = hearts_moon_candidate(table);
    card_set trick = table->trick | CARD_BIT(card);
    card_set threats = table->trick_size == HEARTS_SEATS - 1 ? 0 : others;
    return seat != HEARTS_NOBODY && (int)seat != view->seat &&
           cards_count((table->taken[seat] | table->trick) & HEARTS_PENALTIES) >=
               OBVIOUS_MOON_CARDS &&
           (trick & HEARTS_PENALTIES) && !((trick | threats) & HEARTS_QUEEN) &&
           hearts_takes_lead(table, card) && !(threats & hearts_above(card));
}

/* Whether playing `card` is that blunder, given that some other card is not. */
static bool commits(enum blunder kind, const struct hearts_view *view, card_set legal, card_id card)
{
    const struct hearts_table *table = &view->match.table;
    card_set others = CARDS_DECK & ~table->played & ~view->hand;
    bool is_last = table->trick_size == HEARTS_SEATS - 1;
    struct hearts_table after = *table;
    hearts_play(&after, &view->match.rules, card);

    if (kind == TAKES_QUEEN)
        return is_last && (after.taken[view->seat] & ~table->taken[view->seat] & HEARTS_QUEEN);
    if (kind == KING_UNDER_ACE)
        return table->trick_size && table->winning == CARD_OF(RANK_ACE, SPADES) &&
               (legal & HEARTS_QUEEN) && card == CARD_OF(RANK_KING, SPADES);
    if (kind == LETS_MOON_RUN)
        return !stops_obvious_moon(view, card, others);

    bool has_safe_lead = false;
    for (; legal; legal &= legal - 1)
        has_safe_lead |= is_safe_lead(cards_first(legal), others);
    return !table->trick_size && has_safe_lead && !(others & hearts_suit_of(card));
}

static void show(enum blunder kind, const struct hearts_view *view, const char *reason)
{
    char hand[3 * HEARTS_HAND_SIZE];
    cards_format(view->hand, hand, sizeof hand);
    printf("%s: %s after", names[kind], hand);
    for (unsigned i = 0; i < view->match.play_count; i++)
        printf(" %s", card_name(view->match.plays[i]).text);
    printf("\n  %s\n", reason);
}

void blunders_check(struct blunders *blunders, const struct hearts_view *view,
                    const struct hearts_advice *advice)
{
    const struct hearts_table *table = &view->match.table;
    card_set legal = hearts_legal(table, &view->match.rules, view->hand);
    for (enum blunder kind = 0; kind < BLUNDER_KINDS; kind++) {
        card_set wrong = 0;
        for (card_set rest = legal; rest; rest &= rest - 1)
            wrong |= commits(kind, view, legal, cards_first(rest)) ? rest & -rest : 0;
        if (!wrong || wrong == legal)
            continue;
        blunders->chances[kind]++;
        if (!(wrong & advice->cards))
            continue;
        bool is_for_a_moon = kind != LETS_MOON_RUN && strstr(advice->reason, "shoot the moon");
        if (is_for_a_moon)
            blunders->excused[kind]++;
        else
            blunders->made[kind]++;
        if (blunders->verbose && !is_for_a_moon)
            show(kind, view, advice->reason);
    }
}

void blunders_print(const struct blunders *blunders)
{
    for (enum blunder kind = 0; kind < BLUNDER_KINDS; kind++)
        printf("  %s: %u of %u chances, and %u to shoot or stop a moon\n", names[kind],
               blunders->made[kind], blunders->chances[kind], blunders->excused[kind]);
}
