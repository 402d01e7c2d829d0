#include "handlers/core/fields.h"
#include "handlers/core/timestamp.h"
#include "tests/unit/support/call.h"
#include "tests/unit/support/test.h"

/* Answers with what it resolved. */
static void echo(const struct request *request, struct response *response)
{
    static const char *const colours[] = {"red", "green", NULL};
    struct fields fields = fields_of(request, response);
    fields.resolved = request_own_json(request, json_object());
    field_require(&fields, "count", "3");
    field_integer(&fields, "count", 1, 10, 1);
    field_choice(&fields, "colour", colours, 0);
    field_integers(&fields, "sizes", 0, 9, (struct field_list){0});
    field_limits(&fields, 100, false);
    struct fields rules = field_object(&fields, "rules");
    field_bool(&rules, "flying", true);
    fields_finish(&rules);
    if (fields_finish(&fields))
        respond_json(response, 200, json_incref(fields.resolved));
}

TEST(values_are_read_leniently_and_defaults_are_resolved)
{
    struct reply reply = call_handler(
        echo, "\xef\xbb\xbf{'count': 3.0, 'colour': 'GREEN', 'sizes': 4, 'rules': null}");
    assert_string_equal(reply.text, "{\"count\":3,\"colour\":\"green\",\"sizes\":[4],\"threads\":1,"
                                    "\"rules\":{\"flying\":true}}\n");
}

TEST(each_refusal_points_at_its_cause)
{
    static const char *const cases[][3] = {
        {"{}", "/count", "count is required"},
        {"", "/count", "count is required"},
        {"{'cuont': 1}", "/cuont", "did you mean \"count\""},
        {"{'count': 1, 'time': 5}", "/time", "did you mean \"time_ms\""},
        {"{'count': 1, 'a/b~': 5}", "/a~1b~0", "Unknown field"},
        {"{'count': 4294967297}", "/count", "from 1 to 10, not 4294967297"},
        {"{'count': 2.5}", "/count", "whole number"},
        {"{'count': '2'}", "/count", "not the string \"2\""},
        {"{'count': 1, 'colour': 'gren'}", "/colour", "did you mean \"green\""},
        {"{'count': 1, 'sizes': [1, 10]}", "/sizes/1", "from 0 to 9"},
        {"{'count': 1, 'time_ms': 10001}", "/time_ms", "--max-time-ms"},
        {"{'count': 1, 'rules': {'fliing': true}}", "/rules/fliing", "did you mean \"flying\""},
        {"{'count': 1, 'rules': {'flying': 1}}", "/rules/flying", "true or false"},
        {"{'count': 1, 'rules': []}", "/rules", "must be a JSON object"},
        {"[1]", "", "must be a JSON object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(call_handler(echo, cases[i][0]), cases[i][1], cases[i][2]);
}

TEST(broken_json_names_its_line)
{
    struct reply reply = call_handler(echo, "{\n'count': 1,\n}");
    assert_int_equal(reply.status, 400);
    assert_int_equal(reply_number(reply, "line"), 3);
    assert_int_equal(call_handler(echo, "{'count': '\xff'}").status, 400);
    reply = call_handler(echo, "{'count': 1, 'count': 2}");
    assert_string_equal(reply_string(reply, "code"), "duplicate_field");
}

TEST(json_past_its_bounds_is_refused_before_it_is_parsed)
{
    struct text deep = {0}, wide = {0};
    for (int i = 0; i <= JSON_MAX_DEPTH; i++)
        text_add(&deep, "[");
    assert_string_equal(reply_string(call_handler(echo, deep.bytes), "code"), "json_too_deep");
    text_add(&wide, "[");
    for (int i = 0; i < JSON_MAX_CONTAINERS; i++)
        text_add(&wide, "{},");
    assert_int_equal(call_handler(echo, wide.bytes).status, 413);
    text_free(&deep);
    text_free(&wide);
}

TEST(utf16_is_read_like_utf8)
{
    static const char body[] = "\xff\xfe{\0\"\0\xe9\0\x3d\xd8\x00\xde\"\0:\0001\0}\0";
    struct reply reply = call_raw("POST", "/v1/morris/position", body, sizeof body - 1);
    assert_refused(reply, "/é😀", "Unknown field");
}

TEST(timestamps_follow_rfc_3339)
{
    static const char *const same_moment[] = {
        "2001-09-09T01:46:40.25Z", "2001-09-09t08:46:40.250999+07:00",
        "2001-09-08 20:46:40.25-05:00", "2001-09-09T07:16:40.25+0530"};
    static const char *const unsound[] = {"",          "2001-02-30", "2001-09-09T01:46:40",
                                          "yesterday", "1969-12-31", "2001-09-09T01:46:40.Z"};
    int64_t unix_ms = 0;
    for (size_t i = 0; i < COUNT_OF(same_moment); i++) {
        assert_true(timestamp_parse(same_moment[i], &unix_ms));
        assert_int_equal(unix_ms, INT64_C(1000000000250));
    }
    assert_string_equal(timestamp_of(unix_ms).text, "2001-09-09T01:46:40.250Z");
    for (size_t i = 0; i < COUNT_OF(unsound); i++)
        assert_false(timestamp_parse(unsound[i], &unix_ms));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_leniently_and_defaults_are_resolved),
        cmocka_unit_test(each_refusal_points_at_its_cause),
        cmocka_unit_test(broken_json_names_its_line),
        cmocka_unit_test(json_past_its_bounds_is_refused_before_it_is_parsed),
        cmocka_unit_test(utf16_is_read_like_utf8),
        cmocka_unit_test(timestamps_follow_rfc_3339),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
