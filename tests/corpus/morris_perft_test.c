/* Every perft count in the corpus, the deep ones included, straight through the engine. */
#include <jansson.h>
#include <stdio.h>

#include "tests/unit/engine/morris/morris_fixtures.h"
#include "tests/unit/support/test.h"

/* Symmetric moves have equal counts, so the billions from the start need four subtrees, not 24. */
static uint64_t perft_by_symmetry(struct morris_position position, unsigned depth)
{
    struct morris_moves moves;
    uint64_t keys[MORRIS_MAX_MOVES], leaves[MORRIS_MAX_MOVES], total = 0;
    morris_list_moves(position, &MORRIS_STANDARD_RULES, &moves);
    for (unsigned i = 0; i < moves.count; i++) {
        struct morris_position child = morris_after(position, moves.items[i]);
        keys[i] = morris_canonical_key(child);
        unsigned twin = 0;
        while (twin < i && keys[twin] != keys[i])
            twin++;
        leaves[i] =
            twin < i ? leaves[twin] : morris_perft(child, &MORRIS_STANDARD_RULES, depth - 1);
        total += leaves[i];
    }
    return total;
}

TEST(every_count_holds)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/morris/perft.jsonl", getenv("SIASAT_CORPUS"));
    FILE *file = fopen(path, "re");
    require(file);
    unsigned positions = 0;
    for (json_t *item; (item = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); positions++) {
        struct morris_position position =
            fixture_position(json_string_value(json_object_get(item, "position")));
        const json_t *counts = json_object_get(item, "perft");
        for (unsigned i = 0; i < json_array_size(counts); i++)
            assert_int_equal(perft_by_symmetry(position, i + 1),
                             json_integer_value(json_array_get(counts, i)));
        json_decref(item);
    }
    fclose(file);
    assert_int_equal(positions, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_count_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
