#include "engine/big2/position.h"

struct complaint *big2_fault_at(struct big2_fault *fault, const char *field, int index)
{
    fault->field = field;
    fault->index = index;
    return &fault->complaint;
}

bool big2_check_claim(const struct big2_rules *rules, const struct big2_claim *claim,
                      struct big2_fault *fault)
{
    big2_cards threes = rules->discard_threes ? claim->hand & BIG2_RANK(BIG2_THREE) : 0;
    if (cards_count(claim->hand) > rules->hand_size)
        return complain(big2_fault_at(fault, "hand", -1), "hand has %u cards, but %u are dealt.",
                        cards_count(claim->hand), rules->hand_size);
    if (threes)
        return complain(big2_fault_at(fault, "hand", -1),
                        "hand holds %s, but under rules.discard_threes all 3s are laid down first.",
                        big2_text(rules, threes).text);
    if (claim->passed && cards_count(claim->passed) != rules->exchange)
        return complain(big2_fault_at(fault, "passed", -1),
                        "passed has %u cards, but rules.exchange is %u.",
                        cards_count(claim->passed), rules->exchange);
    if (claim->passed & claim->hand)
        return complain(big2_fault_at(fault, "passed", -1), "%s is both passed and in hand.",
                        big2_text(rules, claim->passed & claim->hand).text);
    for (unsigned seat = 1; claim->has_counts && seat < rules->players; seat++) {
        if (claim->counts[seat] > rules->hand_size)
            return complain(big2_fault_at(fault, "opponent_counts", (int)seat - 1),
                            "Seat %u cannot hold %u cards: %u are dealt.", seat,
                            claim->counts[seat], rules->hand_size);
    }
    return true;
}

bool big2_settle_unseen(struct big2_position *position, big2_cards passed, const char *field,
                        struct big2_fault *fault)
{
    const struct big2_table *table = &position->table;
    unsigned hidden = table->counts[1] + table->counts[2] + table->counts[3];
    big2_cards unseen = big2_unseen(table, position->hand);
    if (cards_count(unseen) < hidden)
        return complain(big2_fault_at(fault, field, -1),
                        "The others hold %u cards, but only %u are left for them to hold.", hidden,
                        cards_count(unseen));
    position->known[1] |= passed & unseen;
    if (cards_count(position->known[1]) > table->counts[1])
        return complain(big2_fault_at(fault, "passed", -1),
                        "Seat 1 was handed %s and has not played them, but holds only %u cards.",
                        big2_text(&position->rules, position->known[1]).text, table->counts[1]);
    return true;
}

big2_cards big2_highest_opening_card(const struct big2_rules *rules)
{
    return big2_bit(DECK_SIZE - rules->players * rules->hand_size);
}

struct big2_world big2_position_deal(const struct big2_position *position, struct rng *rng)
{
    struct big2_world world = {position->table, {position->hand}};
    big2_cards pool = big2_unseen(&world.table, position->hand);
    for (unsigned seat = 1; seat < position->rules.players; seat++)
        pool ^= world.hands[seat] = position->known[seat];
    for (unsigned seat = 1; seat < position->rules.players; seat++) {
        unsigned missing = world.table.counts[seat] - cards_count(world.hands[seat]);
        world.hands[seat] |= big2_draw(pool, missing, rng);
        pool &= ~world.hands[seat];
    }
    return world;
}
