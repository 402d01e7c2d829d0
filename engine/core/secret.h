#pragma once

#include <stdbool.h>
#include <string.h>

/* Compares a key or token in a time that does not depend on where the two differ. */
static inline bool secret_matches(const char *secret, const char *offered)
{
    size_t secret_length = strlen(secret), offered_length = strlen(offered);
    volatile unsigned char difference = secret_length != offered_length;
    for (size_t i = 0; i < offered_length; i++)
        difference |= (unsigned char)(offered[i] ^ secret[i % (secret_length + 1)]);
    return difference == 0;
}
