#define NINE_SEARCH sudoku_nine_search_avx512
#include "engine/sudoku/nine/single_template.h"
