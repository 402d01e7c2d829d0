#include "engine/sudoku/nine/nine.h"

struct nine_path nine_path_for(enum cpu_level level)
{
    switch (level) {
#if CPU_HAS_VECTOR_PATHS
    case CPU_AVX512:
        return (struct nine_path){nine_descend_avx512, nine_run_lanes_avx512};
    case CPU_AVX2:
        return (struct nine_path){nine_descend_avx2, nine_run_lanes_avx2};
#endif
    default:
        return (struct nine_path){nine_descend_scalar, nine_run_lanes_scalar};
    }
}
