/* Files of puzzles. The first line is the query string. */
#include <stdlib.h>

#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fuzz_input input = fuzz_split(data, size);
    char *target = text_of("/v1/sudoku/batch?%s", input.line);
    fuzz_call("POST", target, NULL, input.body, input.body_size);
    free(target);
    free(input.line);
    return 0;
}
