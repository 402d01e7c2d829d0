/* A benchmark suite's JSON side. */
#pragma once

#include "engine/arena/suite.h"
#include "handlers/core/fields.h"

struct suite_parameter {
    const char *name;
    const char *description;
};

struct suite_codec {
    const struct suite *suite;
    const struct suite_parameter *parameters; /* ends with a NULL name */
    /*
     * Reads `params`, all optional; the caller finishes the object. The result owns all that it
     * points to, and goes to the suite's free_params() even if a field failed. What the readers
     * note as resolved is recorded with the run, and listed as the suite's defaults.
     */
    void *(*read_params)(struct fields *params);
};
