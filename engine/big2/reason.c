#include "engine/big2/reason.h"

#include "engine/big2/arrange.h"
#include "engine/core/text.h"

static void explain_reference(const struct big2_position *position, enum big2_strategy strategy,
                              big2_cards cards, struct text *out)
{
    struct big2_text play = big2_text(&position->rules, cards);
    struct big2_text top = big2_text(&position->rules, position->table.top.cards);
    if (strategy == BIG2_RANDOM)
        text_add_format(out, "%s was drawn at random from the legal moves.",
                        cards ? play.text : "The pass");
    else if (position->table.opening)
        text_add_format(out, "%s is the group that holds your lowest card.", play.text);
    else if (!position->table.top.cards)
        text_add_format(out, "%s is the weakest of your largest groups.", play.text);
    else if (!cards)
        text_add_format(out, "No whole group in your hand beats %s.", top.text);
    else
        text_add_format(out, "%s is your weakest %s that beats %s.", play.text,
                        strategy == BIG2_GREEDY ? "group" : "play", top.text);
}

char *big2_explain_play(const struct big2_position *position, enum big2_strategy strategy,
                        const struct big2_advice *advice)
{
    const struct big2_rules *rules = &position->rules;
    struct text out = {0};
    struct big2_plays legal;
    big2_legal_plays(rules, &position->table, position->hand, &legal);
    if (!advice->cards && legal.count == 1)
        text_add_format(&out, "Nothing in your hand beats %s.",
                        big2_text(rules, position->table.top.cards).text);
    else if (strategy != BIG2_SEARCH)
        explain_reference(position, strategy, advice->cards, &out);
    else
        text_add_format(&out, "%s did best on the deals that fit what you have seen.",
                        advice->cards ? big2_text(rules, advice->cards).text : "Passing");
    return text_take(&out);
}

char *big2_explain_exchange(const struct big2_rules *rules, big2_cards hand,
                            enum big2_strategy strategy, const struct big2_advice *advice)
{
    struct text out = {0};
    text_add_format(&out, "Handing on %s%s leaves %u plays.", big2_text(rules, advice->cards).text,
                    strategy == BIG2_RANDOM ? ", drawn at random," : "",
                    big2_arrange_greedy(rules, hand ^ advice->cards).count);
    return text_take(&out);
}
