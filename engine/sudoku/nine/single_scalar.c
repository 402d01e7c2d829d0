#define NINE_SEARCH sudoku_nine_search_scalar
#include "engine/sudoku/nine/single_template.h"
