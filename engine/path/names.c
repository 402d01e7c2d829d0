#include "engine/path/moves.h"

const char *const path_diagonal_names[] = {"never", "no_corners", "one_corner", "always", NULL};
