/*
 * The arithmetic of the small networks. Sums run in a fixed order, so that every instruction set
 * gives the same bits.
 */
#pragma once

#include "engine/core/base.h"

enum { BIG2_WIDTH = 48, BIG2_LANES = 8, BIG2_VECTORS = BIG2_WIDTH / BIG2_LANES };

typedef float big2_vector __attribute__((vector_size(BIG2_LANES * sizeof(float))));
typedef int32_t big2_vector_bits __attribute__((vector_size(BIG2_LANES * sizeof(float))));

/* A layer's units, or the weights that lead into them from one input. */
union __attribute__((aligned(32))) big2_layer {
    float units[BIG2_WIDTH];
    big2_vector vectors[BIG2_VECTORS];
};

/* Unrolled, so that a layer can stay in registers. */
#define BIG2_EACH_VECTOR(i) _Pragma("GCC unroll 8") for (unsigned(i) = 0; (i) < BIG2_VECTORS; (i)++)

enum { BIG2_MAX_INPUTS = 80 };

/* The inputs that are on; one may be on several times. */
struct big2_inputs {
    unsigned count;
    uint16_t items[BIG2_MAX_INPUTS];
};

static ALWAYS_INLINE void big2_input(struct big2_inputs *inputs, unsigned input)
{
    inputs->items[inputs->count++] = (uint16_t)input;
}

static ALWAYS_INLINE void big2_add_inputs(union big2_layer *sum, const union big2_layer *weights,
                                          const struct big2_inputs *inputs)
{
    for (unsigned input = 0; input < inputs->count; input++) {
        BIG2_EACH_VECTOR (i)
            sum->vectors[i] += weights[inputs->items[input]].vectors[i];
    }
}

static ALWAYS_INLINE void big2_add_scaled(union big2_layer *sum, const union big2_layer *layer,
                                          float scale)
{
    BIG2_EACH_VECTOR (i)
        sum->vectors[i] += layer->vectors[i] * scale;
}

/* Zeroes each unit of `layer` whose unit in `gate` is not positive. */
static ALWAYS_INLINE void big2_gate(union big2_layer *layer, const union big2_layer *gate)
{
    BIG2_EACH_VECTOR (i)
        layer->vectors[i] =
            (big2_vector)((big2_vector_bits)layer->vectors[i] & (gate->vectors[i] > 0));
}

static ALWAYS_INLINE float big2_dot(const union big2_layer *left, const union big2_layer *right)
{
    big2_vector sum = {0};
    BIG2_EACH_VECTOR (i)
        sum += left->vectors[i] * right->vectors[i];
    return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
}
