#define LANES 8
#define HEARTS_KERNEL hearts_kernel_scalar
#include "engine/hearts/policy/kernel.h"
