#define NINE_DESCEND nine_descend_avx2
#include "engine/sudoku/nine/single_template.h"
