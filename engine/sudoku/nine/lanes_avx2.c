#define LANES 8
#define NINE_RUN_LANES nine_run_lanes_avx2
#define NINE_DESCEND nine_descend_avx2
#include "engine/sudoku/nine/lanes_template.h"
