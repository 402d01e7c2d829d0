/* Files compiled into the binary by scripts/embed.sh. */
#pragma once

#include <stddef.h>

/* A list of them ends with a NULL name. `bytes` has a NUL after its `size` bytes. */
struct embedded_file {
    const char *name;
    const char *bytes;
    size_t size;
};
