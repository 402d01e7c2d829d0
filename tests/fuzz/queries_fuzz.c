/* Every query's handler. The first line is the path. */
#include <stdlib.h>

#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fuzz_input input = fuzz_split(data, size);
    const struct route *route = route_find("POST", input.line).route;
    if (route && !(route->flags & ROUTE_STORE))
        fuzz_call("POST", input.line, NULL, input.body, input.body_size);
    free(input.line);
    return 0;
}
