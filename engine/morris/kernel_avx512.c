#include "engine/morris/kernel.h"

const struct morris_kernel morris_kernel_avx512 = {search, evaluate};
