/* The parameters of the `match` suite. */
#include <stdio.h>
#include <string.h>

#include "engine/arena/match.h"
#include "handlers/benchmarks/suites.h"
#include "handlers/games/catalog.h"
#include "handlers/games/options.h"

enum { MAX_DEALS = 10000000, MAX_BOTS_READ = 64 };

/* What each game plays when nothing is asked for. The first is the default game. */
static const struct default_match {
    const char *game, *bots;
    int64_t deals;
} default_matches[] = {
    {"hearts",
     "[{\"strategy\": \"search\"}, {\"strategy\": \"lowest_duck\"},"
     " {\"strategy\": \"lowest_duck\"}, {\"strategy\": \"lowest_duck\"}]",
     40},
    {"big2",
     "[{\"strategy\": \"search\"}, {\"strategy\": \"greedy\"}, {\"strategy\": \"greedy\"},"
     " {\"strategy\": \"greedy\"}]",
     60},
    {"morris", "[{\"level\": 5}, {\"level\": 3}]", 25},
};

/* "strategy=search level=3", from the options as they were given. */
static void describe_bot(json_t *options, char *name, size_t size)
{
    struct text text = {0};
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        text_add(&text, text.length ? " " : "");
        if (strcmp(key, "strategy") != 0 && strcmp(key, "algorithm") != 0)
            text_add_format(&text, "%s=", key);
        if (json_is_string(value))
            text_add(&text, json_string_value(value));
        else
            text_add_json(&text, value);
    }
    snprintf(name, size, "%s", text.length ? text.bytes : "default");
    text_free(&text);
}

/* A name is what bots share a row by, so a made one must follow the options, and nothing else. */
static void name_player(struct match *match, unsigned index, json_t *given, json_t *const *unnamed)
{
    struct match_player *player = &match->players[index];
    describe_bot(given, player->name, sizeof player->name - strlen(" #4"));
    for (unsigned other = 0; other < index; other++) {
        if (json_equal(unnamed[other], unnamed[index])) {
            memcpy(player->name, match->players[other].name, sizeof player->name);
            return;
        }
    }
    for (unsigned other = 0; other < index; other++) {
        if (strcmp(match->players[other].name, player->name) == 0) {
            size_t length = strlen(player->name);
            snprintf(player->name + length, sizeof player->name - length, " #%u", index + 1);
            return;
        }
    }
}

/* `unnamed` has the resolved options of each bot so far that came without a name. */
static void read_player(struct fields *params, const struct game_codec *codec, struct match *match,
                        unsigned index, json_t **unnamed)
{
    struct match_player *player = &match->players[index];
    struct fields bot = field_item(params, "bots", index);
    const char *name = field_string(&bot, "name", sizeof player->name - 1, NULL);
    read_bot(&bot, codec, &player->bot);
    if (!fields_finish(&bot))
        return;
    if (name) {
        snprintf(player->name, sizeof player->name, "%s", name);
        return;
    }
    unnamed[index] = request_own_json(params->request, json_copy(bot.resolved));
    name_player(match, index, bot.object, unnamed);
    field_resolve(&bot, "name", json_string(player->name));
}

static void read_players(struct fields *params, const struct game_codec *codec,
                         const struct default_match *defaults, struct match *match)
{
    if (!params->object)
        params->object = request_own_json(params->request, json_object());
    if (!field_given(params, "bots"))
        json_object_set_new(params->object, "bots", json_loads(defaults->bots, 0, NULL));
    size_t count = json_array_size(field_array(params, "bots", MAX_BOTS_READ));
    if (!check_seat_count(params, "bots", codec->rules, count))
        return;
    match->seats = (unsigned)count;
    json_t *unnamed[GAME_MAX_SEATS] = {0};
    for (unsigned index = 0; index < count; index++)
        read_player(params, codec, match, index, unnamed);
}

static void *read_match(struct fields *params)
{
    const char *games[COUNT_OF(default_matches) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(default_matches); i++)
        games[i] = default_matches[i].game;
    const struct default_match *defaults = &default_matches[field_choice(params, "game", games, 0)];
    const struct game_codec *codec = game_codec_named(defaults->game);

    struct match *match = alloc_zeroed(1, sizeof *match);
    match->rules = codec->rules;
    match->free_setup = codec->free_setup;
    read_players(params, codec, defaults, match);
    match->deals = (uint64_t)field_integer(params, "deals", 1, MAX_DEALS, defaults->deals);
    match->threads = (unsigned)field_integer(params, "threads", 1, BUDGET_MAX_THREADS, 1);

    struct fields rules = field_object(params, "rules");
    struct fields no_setup = fields_of_json(params->request, params->response, NULL);
    if (fields_ok(params)) {
        match->setup =
            codec->read_setup(&(struct setup_source){&rules, &no_setup, match->seats, 0});
        fields_finish(&rules);
    }
    return match;
}

static const struct suite_parameter parameters[] = {
    {"game", "hearts, big2 or morris."},
    {"bots", "One for each seat: the options of the game's query, and an optional name. Bots with "
             "the same name, or unnamed with the same options, share a row."},
    {"deals", "Deals, or random openings at Morris. Each is played once for every seat, with the "
              "bots moved on by one."},
    {"threads", "Deals played at once."},
    {"rules", "The game's rules, as in its query."},
    {0},
};

const struct suite_codec match_suite_codec = {&match_suite, parameters, read_match};
