#include "engine/path/queue.h"

#include "engine/core/rng.h"
#include "tests/unit/support/test.h"

TEST(keys_come_out_in_order_across_many_windows)
{
    enum { COUNT = 20000 };
    struct rng rng = rng_seeded(3);
    struct bucket_queue queue = {0};
    struct queue_entry entry;
    uint64_t last = 0;
    uint32_t pushed = 1, popped = 0;

    queue_reset(&queue, 0, 0);
    queue_push(&queue, 0, 0);
    for (; queue_pop(&queue, &entry); popped++) {
        assert_true(entry.key >= last);
        assert_int_equal(entry.item, (uint32_t)entry.key);
        last = entry.key;
        for (int i = 0; i < 2 && pushed < COUNT; i++, pushed++) {
            uint64_t key = last + rng_below(&rng, i ? 10 : 50 * QUEUE_BUCKETS);
            queue_push(&queue, key, (uint32_t)key);
        }
    }
    assert_int_equal(popped, COUNT);
    queue_free(&queue);
}

TEST(a_bucket_gives_its_newest_first_and_a_reset_forgets_the_rest)
{
    struct bucket_queue queue = {0};
    struct queue_entry entry = {0};
    queue_reset(&queue, 100, 4);
    queue_push(&queue, 101, 1);
    queue_push(&queue, 115, 2);
    queue_push(&queue, 116, 3);
    queue_push(&queue, 1 << 30, 4);
    assert_true(queue_pop(&queue, &entry));
    assert_int_equal(entry.item, 2);
    queue_reset(&queue, 0, 4);
    assert_false(queue_pop(&queue, &entry));
    queue_free(&queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_out_in_order_across_many_windows),
        cmocka_unit_test(a_bucket_gives_its_newest_first_and_a_reset_forgets_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
