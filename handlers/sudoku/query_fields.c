#include "handlers/sudoku/query_fields.h"

#include "engine/core/rng.h"

enum { MAX_COUNT_TO = 1000000000 };

struct sudoku_query read_sudoku_query(struct fields *fields, size_t wanted)
{
    struct sudoku_query query = {0};
    query.algorithm = field_choice(fields, "algorithm", sudoku_algorithm_names, SUDOKU_FAST);
    int64_t usual_count = query.algorithm == SUDOKU_FAST ? 2 : 1;
    query.count_to = (uint64_t)field_integer(fields, "count_to", 1, MAX_COUNT_TO,
                                             MAX_OF(usual_count, (int64_t)wanted));
    query.node_limit = (uint64_t)field_integer(fields, "nodes", 1, RNG_MAX_SEED, 0);
    query.seed = field_seed(fields);
    return query;
}
