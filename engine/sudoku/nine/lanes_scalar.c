#define LANES 4
#define NINE_RUN_LANES nine_run_lanes_scalar
#define NINE_DESCEND nine_descend_scalar
#include "engine/sudoku/nine/lanes_template.h"
