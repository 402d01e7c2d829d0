/* Random bytes seldom stay JSON, so most mutations of a JSON body change one of its values. */
#include <stdlib.h>
#include <string.h>

#include "engine/core/rng.h"
#include "handlers/core/json.h"
#include "tests/fuzz/harness.h"

static json_t *other_number(const json_t *old, struct rng *rng)
{
    static const double edges[] = {-1,  0,    0.001, 0.5,   1,      2,      3,      13,    64,
                                   255, 1000, 4096,  65536, 0x1p31, 0x1p32, 0x1p53, 1e300, -0x1p31};
    double nudged = json_number_value(old) + (double)rng_below(rng, 7) - 3;
    return json_rounded(rng_below(rng, 2) ? nudged : edges[rng_below(rng, COUNT_OF(edges))], 3);
}

static json_t *other_string(const json_t *old)
{
    char text[2048] = "";
    size_t length = MIN_OF(json_string_length(old), sizeof text - 1);
    memcpy(text, json_string_value(old), length);
    text[LLVMFuzzerMutate((uint8_t *)text, length, sizeof text - 1)] = '\0';
    return json_text(text);
}

static json_t *other_leaf(const json_t *old, struct rng *rng)
{
    static const char *const strangers[] = {"null", "true", "false", "[]",
                                            "{}",   "\"\"", "7",     "[[]]"};
    if (json_is_number(old) && rng_below(rng, 8))
        return other_number(old, rng);
    if (json_is_string(old) && rng_below(rng, 8))
        return other_string(old);
    return json_loads(strangers[rng_below(rng, COUNT_OF(strangers))], JSON_DECODE_ANY, NULL);
}

/* Returns a new reference, to `value` itself if it was changed in place. */
static json_t *mutated(json_t *value, struct rng *rng)
{
    unsigned choice = rng_below(rng, 8);
    if (json_array_size(value)) {
        size_t index = rng_below(rng, (uint32_t)json_array_size(value));
        json_t *item = json_array_get(value, index);
        if (choice == 0)
            json_array_remove(value, index);
        else if (choice == 1)
            json_array_append_new(value, json_deep_copy(item));
        else
            json_array_set_new(value, index, mutated(item, rng));
    } else if (json_object_size(value)) {
        void *member = json_object_iter(value);
        for (size_t skip = rng_below(rng, (uint32_t)json_object_size(value)); skip; skip--)
            member = json_object_iter_next(value, member);
        if (choice == 0)
            json_object_del(value, json_object_iter_key(member));
        else
            json_object_iter_set_new(value, member, mutated(json_object_iter_value(member), rng));
    } else {
        return other_leaf(value, rng);
    }
    return json_incref(value);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    struct rng rng = rng_seeded(seed);
    struct fuzz_input input = fuzz_split(data, size);
    size_t head = size - input.body_size;
    json_t *body = rng_below(&rng, 5) ? json_loadb(input.body, input.body_size, 0, NULL) : NULL;
    free(input.line);
    if (!body)
        return LLVMFuzzerMutate(data, size, max_size);

    struct text text = {0};
    json_t *changed = mutated(body, &rng);
    text_add_json(&text, changed);
    if (text.length && head + text.length <= max_size) {
        memcpy(data + head, text.bytes, text.length);
        size = head + text.length;
    }
    text_free(&text);
    json_decref(changed);
    json_decref(body);
    return size;
}
