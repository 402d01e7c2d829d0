/* A game's JSON side: it reads the game's options and writes its view. */
#pragma once

#include "engine/arena/game.h"
#include "handlers/core/fields.h"

/* What a new game's `rules` and `setup` are read from. The caller finishes both objects. */
struct setup_source {
    struct fields *rules;
    struct fields *setup; /* its `deals` are read by the caller */
    unsigned seats;       /* within the game's range */
    uint64_t seed;
};

struct game_codec {
    const struct game_rules *rules;

    /*
     * Makes the game's setup, or fails a field and returns NULL. What the readers note as resolved
     * is stored, and must give the same game when it is read again with another seed or version:
     * so a generated puzzle is noted as `puzzle`. Long work runs under the request's budget.
     */
    void *(*read_setup)(const struct setup_source *source);
    void (*free_setup)(void *setup);

    /* Reads what the game's query takes to steer the engine, `seed` aside, into zeroed options. */
    struct budget_limits (*read_bot)(struct fields *bot, void *options);

    /* The seat's query fields and what a table shows. */
    json_t *(*view_json)(const void *view);
    /* Optional: members added to the view once the game has ended, such as hands or a solution. */
    void (*reveal)(const void *state, json_t *view);

    /* The body, `rules` included, and the handler of the query that advises this seat now. */
    json_t *(*hint_query)(const void *view, handler_function **handler);
    /* Optional: a field of that query that only the player can supply, such as pencil marks. */
    const char *hint_field;
};
