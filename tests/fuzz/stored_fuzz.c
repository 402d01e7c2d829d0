/*
 * The handlers that use the store. The first line is "run", for a benchmark run, or else a move
 * to try in the game that the body creates.
 */
#include <stdlib.h>
#include <string.h>

#include "handlers/core/json.h"
#include "tests/fuzz/harness.h"

static const json_t *call_at(const char *method, const char *path, const char *tail,
                             const char *token, const char *body)
{
    char *target = text_of("%s%s", path, tail);
    const json_t *reply = fuzz_call(method, target, token, body, strlen(body));
    free(target);
    return reply;
}

static void send_move(const char *path, const char *token, const char *move)
{
    const json_t *state = call_at("GET", path, "", token, "");
    const char *legal = json_string_value(json_array_get(json_object_get(state, "legal_moves"), 0));
    struct text body = {0};
    text_add_format(&body, "{\"ply\": %lld, \"move\": ",
                    (long long)json_integer_value(json_object_get(state, "ply")));
    text_add_json_string(&body, move ? move : legal ? legal : "");
    text_add(&body, "}");
    call_at("POST", path, "/moves", token, body.bytes);
    text_free(&body);
}

static void use_game(const char *path, const char *token, const char *move)
{
    const char *const moves[] = {move, NULL, "undo", "resign"};
    call_at("POST", path, "/hint", token, "");
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        send_move(path, token, moves[i]);
    call_at("GET", path, "?ply=1", NULL, "");
    call_at("GET", path, "/review?limit=2&time_ms=1", NULL, "");
    call_at("GET", "/v1/games", "/export?limit=1", NULL, "");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fuzz_input input = fuzz_split(data, size);
    bool is_run = strcmp(input.line, "run") == 0;
    const char *collection = is_run ? "/v1/benchmarks" : "/v1/games";
    const json_t *made = fuzz_call("POST", collection, NULL, input.body, input.body_size);
    const char *id = json_string_value(json_object_get(made, "id"));
    if (id) {
        const char *first =
            json_string_value(json_array_get(json_object_get(made, "seat_tokens"), 0));
        char *path = text_of("%s/%s", collection, id), *token = alloc_string(first ? first : "");
        if (is_run)
            call_at("GET", path, "?format=csv", NULL, "");
        else
            use_game(path, token, input.line);
        call_at("DELETE", path, "", NULL, "");
        free(token);
        free(path);
    }
    free(input.line);
    return 0;
}
