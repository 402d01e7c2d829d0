#define NINE_DESCEND nine_descend_avx512
#include "engine/sudoku/nine/single_template.h"
