#define LANES 32
#define HEARTS_KERNEL hearts_kernel_avx512
#include "engine/hearts/policy/kernel.h"
