#include "engine/morris/table.h"

#include "tests/unit/support/test.h"

static struct morris_table open_table(unsigned subtables)
{
    return morris_table_open(&test_budget((struct budget_limits){0})->worker->scratch, 0,
                             subtables);
}

static struct morris_entry entry_for(uint64_t key)
{
    return (struct morris_entry){key & 0x7fff, (int)(key % 60001) - 30000, key % 64, 1 + key % 3};
}

static bool is_entry_for(uint64_t key, struct morris_entry entry)
{
    struct morris_entry expected = entry_for(key);
    return entry.move == expected.move && entry.value == expected.value &&
           entry.depth == expected.depth && entry.bound == expected.bound;
}

TEST(entries_last_for_one_search)
{
    for (unsigned subtables = 1; subtables <= MORRIS_MAX_SUBTABLES; subtables += 9) {
        struct morris_table table = open_table(subtables);
        assert_in_range(morris_table_bytes(&table), 1, MORRIS_TABLE_MIN_BYTES);
        for (uint64_t key = 0; key < 60000; key += 601) {
            struct morris_entry entry;
            assert_false(morris_table_find(&table, morris_table_hash(key), &entry));
            morris_table_store(&table, morris_table_hash(key), entry_for(key));
            require(morris_table_find(&table, morris_table_hash(key), &entry));
            assert_true(is_entry_for(key, entry));
        }
    }
}

TEST(a_torn_entry_is_a_miss)
{
    struct morris_table table = open_table(1);
    uint64_t hash = morris_table_hash(7);
    struct morris_slot *slot = morris_table_bucket(&table, hash)->slots;
    morris_table_store(&table, hash, entry_for(1));
    uint64_t first_data = slot->data;
    morris_table_store(&table, hash, entry_for(2));
    slot->data = first_data;
    struct morris_entry entry;
    assert_false(morris_table_find(&table, hash, &entry));
}

struct race {
    struct morris_table table;
    atomic_uint wrong;
};

static void store_and_find(void *context, unsigned member, struct worker *worker)
{
    (void)worker;
    struct race *race = context;
    for (uint64_t i = 0; i < 300000; i++) {
        uint64_t key = i * (2 * member + 1) % 20011;
        struct morris_entry entry;
        if (morris_table_find(&race->table, morris_table_hash(key), &entry))
            race->wrong += !is_entry_for(key, entry);
        morris_table_store(&race->table, morris_table_hash(key), entry_for(key));
    }
}

TEST(racing_threads_never_read_a_mixed_entry)
{
    struct race race = {.table = open_table(4)};
    budget_run_team(test_budget((struct budget_limits){.threads = 4}), store_and_find, &race);
    assert_int_equal(race.wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_last_for_one_search),
        cmocka_unit_test(a_torn_entry_is_a_miss),
        cmocka_unit_test(racing_threads_never_read_a_mixed_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
