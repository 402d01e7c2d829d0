#include "tools/hearts_match/peer.h"

void peer_deal(struct child *peer, const struct hearts_game *game)
{
    fprintf(peer->input, "deal %s", hearts_direction_names[game->match.direction]);
    for (unsigned seat = 0; seat < HEARTS_SEATS; seat++) {
        char hand[3 * HEARTS_HAND_SIZE];
        cards_format(game->hands[seat], hand, sizeof hand);
        fprintf(peer->input, " %s", hand);
    }
    fputc('\n', peer->input);
}

void peer_tell(struct child *peer, const struct game_move *move)
{
    fprintf(peer->input, "move %s\n", move->text);
}

void peer_ask(struct child *peer, struct game_move *move)
{
    fputs("go\n", peer->input);
    child_read_line(peer, move->text, sizeof move->text);
}
