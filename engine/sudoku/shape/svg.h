/* A puzzle as a picture. */
#pragma once

#include "engine/core/text.h"
#include "engine/sudoku/shape/drawing.h"

/* Appends an SVG document. What `answers` (may be NULL) adds to the givens is in another colour. */
void sudoku_write_svg(struct text *svg, const struct sudoku_drawing *drawing, const uint8_t *givens,
                      const uint8_t *answers);
