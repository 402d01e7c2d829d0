#include "engine/core/rng.h"
#include "handlers/core/json.h"
#include "tests/unit/support/test.h"

static void assert_jansson_reads_back(const json_t *value, struct text *text)
{
    json_t *read = json_loads(text->bytes, JSON_DECODE_ANY, NULL);
    if (!json_equal(value, read))
        fail_msg("%s", text->bytes);
    json_decref(read);
    text_free(text);
}

TEST(every_kind_of_value_is_written)
{
    static const char source[] = "{\"a\":[1,-9223372036854775808,0.1,1e+30,true,false,null],"
                                 "\"\\\"\":{},\"é\":[[]],\"s\":\"\\\\\\n\\u0001\"}";
    json_t *value = json_loads(source, 0, NULL);
    struct text text = {0};
    text_add_json(&text, value);
    assert_string_equal(text.bytes, source);
    assert_jansson_reads_back(value, &text);
    json_decref(value);
}

TEST(any_bytes_become_a_sound_string)
{
    struct rng rng = rng_seeded(1);
    for (int round = 0; round < 5000; round++) {
        char bytes[9] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)rng_below(&rng, 256);
        json_t *mended = json_text(bytes);
        struct text text = {0};
        text_add_json_string(&text, bytes);
        assert_jansson_reads_back(mended, &text);
        json_decref(mended);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_written),
        cmocka_unit_test(any_bytes_become_a_sound_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
