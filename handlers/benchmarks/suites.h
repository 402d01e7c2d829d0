/* The benchmark suites that the daemon offers. */
#pragma once

#include "handlers/benchmarks/suite_codec.h"

/* Both end with NULL, and are in the same order. */
extern const char *const suite_names[];
extern const struct suite_codec *const suite_codecs[];

extern const struct suite_codec match_suite_codec;
