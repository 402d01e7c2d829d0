/* Back-propagation. Each function takes the loss's derivative by the network's outputs. */
#pragma once

#include "engine/big2/critic.h"

static ALWAYS_INLINE void spread_to_inputs(union big2_layer *gradients,
                                           const struct big2_inputs *inputs,
                                           const union big2_layer *error)
{
    union big2_layer kept = *error; /* a copy cannot alias the gradients */
    for (unsigned i = 0; i < inputs->count; i++)
        big2_add_scaled(&gradients[inputs->items[i]], &kept, 1);
}

/* For the policy and the belief. Adds the hidden layer's error to `total`. */
static ALWAYS_INLINE void back_through_shallow(const struct big2_working *working, float error,
                                               const union big2_layer *output,
                                               union big2_layer *input_gradients,
                                               union big2_layer *output_gradient,
                                               union big2_layer *total)
{
    union big2_layer hidden_error = {0};
    big2_add_scaled(&hidden_error, output, error);
    big2_gate(&hidden_error, &working->hidden);
    big2_add_scaled(output_gradient, &working->hidden, error);
    spread_to_inputs(input_gradients, &working->inputs, &hidden_error);
    big2_add_scaled(total, &hidden_error, 1);
}

static inline void back_through_critic(const struct big2_model *model, struct big2_model *gradient,
                                       const struct big2_critique *critique,
                                       float errors[][BIG2_HEADS])
{
    union big2_layer mixed_error = {0};
    for (unsigned slot = 0; slot < critique->slot_count; slot++) {
        for (unsigned head = 0; head < BIG2_HEADS; head++) {
            big2_add_scaled(&mixed_error, &model->critic_outputs[slot][head], errors[slot][head]);
            big2_add_scaled(&gradient->critic_outputs[slot][head], &critique->mixed,
                            errors[slot][head]);
        }
    }
    big2_gate(&mixed_error, &critique->mixed);
    big2_add_scaled(&gradient->critic_bias, &mixed_error, 1);

    for (unsigned slot = 0; slot < critique->slot_count; slot++) {
        const struct big2_working *hand = &critique->hands[slot];
        union big2_layer hidden_error;
        for (unsigned unit = 0; unit < BIG2_WIDTH; unit++) {
            big2_add_scaled(&gradient->critic_mix[slot][unit], &mixed_error,
                            hand->hidden.units[unit]);
            hidden_error.units[unit] = big2_dot(&model->critic_mix[slot][unit], &mixed_error);
        }
        big2_gate(&hidden_error, &hand->hidden);
        spread_to_inputs(gradient->critic_inputs, &hand->inputs, &hidden_error);
    }
}
