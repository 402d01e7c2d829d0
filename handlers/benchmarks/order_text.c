#include "handlers/benchmarks/order_text.h"

#include <stdlib.h>
#include <string.h>

#include "handlers/core/json.h"

static json_t *json_or_text(const char *word)
{
    json_t *value = json_loads(word, JSON_DECODE_ANY, NULL);
    return value ? value : json_text(word);
}

static json_t *value_of(const char *word)
{
    json_t *value = json_loads(word, JSON_DECODE_ANY, NULL);
    if (value || !strchr(word, ','))
        return value ? value : json_text(word);
    json_t *list = json_array();
    char *copy = alloc_string(word), *rest = copy;
    for (const char *item; (item = strsep(&rest, ","));)
        json_array_append_new(list, json_or_text(item));
    free(copy);
    return list;
}

static bool assign(json_t *params, const char *assignment, struct complaint *complaint)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return complain(complaint, "Write a parameter as NAME=VALUE, not \"%s\".", assignment);
    char *name = text_of("%.*s", (int)(equals - assignment), assignment);
    json_object_set_new_nocheck(params, name, value_of(equals + 1));
    free(name);
    return true;
}

bool benchmark_order_text(const struct order_words *words, struct text *body,
                          struct complaint *complaint)
{
    json_t *params = json_loads(words->params ? words->params : "{}", 0, NULL);
    bool sound = json_is_object(params) ||
                 complain(complaint, "--params must be a JSON object, such as '{\"deals\": 100}'.");
    for (size_t i = 0; sound && i < words->assignment_count; i++)
        sound = assign(params, words->assignments[i], complaint);

    json_t *order = json_pack("{so so? so? so?}", "suite", json_text(words->suite), "params",
                              params, "label", words->label ? json_text(words->label) : NULL,
                              "seed", words->seed < 0 ? NULL : json_integer(words->seed));
    text_add_json(body, order);
    json_decref(order);
    return sound;
}
