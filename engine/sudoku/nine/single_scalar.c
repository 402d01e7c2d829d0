#define NINE_DESCEND nine_descend_scalar
#include "engine/sudoku/nine/single_template.h"
