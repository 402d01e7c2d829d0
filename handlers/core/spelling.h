/* "Did you mean": finding the known name that is nearest to a mistyped one. */
#pragma once

#include <stddef.h>

/* Edits (insert, delete, replace, swap) between the first 64 bytes of each, ignoring case. */
unsigned spelling_distance(const char *typed, const char *known);

/* The nearest of `count` names, of which there is at least one. */
const char *spelling_nearest(const char *typed, const char *const *names, size_t count);
