#include "engine/arena/game.h"

#include <stdio.h>

void game_move_list_add(struct game_move_list *list, const char *text)
{
    list->items = alloc_grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    struct game_move *move = &list->items[list->count++];
    snprintf(move->text, sizeof move->text, "%s", text);
}
