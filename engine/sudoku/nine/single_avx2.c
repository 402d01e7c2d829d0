#define NINE_SEARCH sudoku_nine_search_avx2
#include "engine/sudoku/nine/single_template.h"
