#include "engine/big2/model.h"

#define LAYER(...) {{__VA_ARGS__}},

const union big2_weights big2_tuned = {{
#include "engine/big2/weights.inc"
}};
