#include "engine/morris/evaluate.h"

const struct morris_weights morris_tuned_weights = {
#include "engine/morris/weights.inc"
};
