#define LANES 16
#define NINE_RUN_LANES nine_run_lanes_avx512
#define NINE_DESCEND nine_descend_avx512
#include "engine/sudoku/nine/lanes_template.h"
