#define LANES 16
#define HEARTS_KERNEL hearts_kernel_avx2
#include "engine/hearts/policy/kernel.h"
