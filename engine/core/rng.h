/* Seeded random numbers (SplitMix64): the same on every machine, and not for secrets. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define RNG_MAX_SEED ((INT64_C(1) << 53) - 1)

struct rng {
    uint64_t state;
};

static inline uint64_t rng_mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline uint64_t rng_next(struct rng *rng)
{
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    return rng_mix(rng->state);
}

static inline struct rng rng_seeded(uint64_t seed)
{
    return (struct rng){rng_mix(seed + 1)};
}

/* A seed for the numbered part of a job, so that parts can run in any order or on any thread. */
static inline uint64_t rng_derive_seed(uint64_t seed, uint64_t part)
{
    return rng_mix(rng_mix(seed + 1) + rng_mix(~part)) & RNG_MAX_SEED;
}

/* Uniform in [0, bound), with a bias under bound / 2^32. */
static inline uint32_t rng_below(struct rng *rng, uint32_t bound)
{
    return (uint32_t)((rng_next(rng) >> 32) * bound >> 32);
}

/* Uniform in [0, 1). */
static inline double rng_unit(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline void rng_shuffle(struct rng *rng, void *items, size_t count, size_t size)
{
    unsigned char *bytes = items;
    for (size_t left = count; left > 1; left--) {
        unsigned char *last = bytes + (left - 1) * size;
        unsigned char *picked = bytes + rng_below(rng, (uint32_t)left) * size;
        for (size_t i = 0; i < size; i++) {
            unsigned char kept = last[i];
            last[i] = picked[i];
            picked[i] = kept;
        }
    }
}

/* Bytes from the kernel that cannot be guessed: for ids, tokens and keys. */
void random_secret_bytes(void *bytes, size_t size);
/* Fills `text` with `size - 1` unguessable hex digits and a NUL. */
void random_secret_hex(char *text, size_t size);
/* A fresh seed, for a request that brings none. */
uint64_t random_seed(void);
