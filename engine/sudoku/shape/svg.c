/* Only presentation attributes are used, so that several pictures can be inlined in one page. */
#include "engine/sudoku/shape/svg.h"

#include "engine/sudoku/grid.h"
#include "engine/sudoku/shape/labels.h"

#define PIXELS 40.0 /* to the side of a cell */
#define CAPTION_SIZE 18.0
/* Not every renderer honours dominant-baseline, so text is lowered by half a digit's height. */
#define BASELINE_DROP 0.36

static void add_point(struct text *svg, const char *before, struct page_point point)
{
    text_add_format(svg, "%s%.1f,%.1f", before, point.x * PIXELS, point.y * PIXELS);
}

static void add_outline(struct text *svg, struct page_quad quad)
{
    for (size_t i = 0; i < COUNT_OF(quad.corners); i++)
        add_point(svg, i ? " " : "M", quad.corners[i]);
    text_add_char(svg, 'Z');
}

/* Cells on two faces are tinted, as are those of a diagonal or another group with no border. */
static bool is_tinted(const struct sudoku_layout *layout, unsigned cell, unsigned appearances)
{
    struct sudoku_memberships groups = sudoku_cell_groups(layout, cell);
    for (const struct sudoku_membership *in = groups.begin; in < groups.end; in++)
        if (layout->group_kinds[in->group] == SUDOKU_EXTRA)
            return true;
    return appearances > 1;
}

static void add_cells(struct text *svg, const struct sudoku_drawing *drawing)
{
    static const char *const fills[2][3] = {{"#ffffff", "#eef1f5", "#dde3ea"},
                                            {"#fff3cf", "#f7e8bd", "#ecdbab"}};
    const struct sudoku_layout *layout = drawing->layout;
    const struct sudoku_geometry *geometry = &layout->geometry;
    uint8_t appearances[SUDOKU_MAX_CELLS] = {0};
    for (unsigned index = 0; index < sudoku_spot_count(geometry); index++)
        if (geometry->cell_at[index] != SUDOKU_NO_CELL)
            appearances[geometry->cell_at[index]]++;

    text_add(svg, "<g stroke=\"#8a93a0\" stroke-width=\"1\" stroke-linejoin=\"round\">\n");
    for (unsigned index = 0; index < sudoku_spot_count(geometry); index++) {
        unsigned cell = geometry->cell_at[index];
        if (cell == SUDOKU_NO_CELL)
            continue;
        struct sudoku_spot spot = sudoku_spot_at(geometry, index);
        bool tinted = is_tinted(layout, cell, appearances[cell]);
        text_add_format(svg, "<path data-cell=\"%u\" fill=\"%s\" d=\"", cell,
                        fills[tinted][drawing->panels[spot.face].shade]);
        add_outline(svg, sudoku_spot_outline(drawing, spot));
        text_add(svg, "\"/>\n");
    }
    text_add(svg, "</g>\n");
}

static void add_borders(struct text *svg, const struct sudoku_drawing *drawing)
{
    text_add(svg, "<path fill=\"none\" stroke=\"#1b2430\" stroke-width=\"2.5\" "
                  "stroke-linecap=\"round\" d=\"");
    for (size_t i = 0; i < drawing->border_count; i++) {
        add_point(svg, "M", drawing->borders[i].from);
        add_point(svg, " ", drawing->borders[i].to);
    }
    text_add(svg, "\"/>\n");
}

static void add_text(struct text *svg, struct page_point centre, double size, const char *words)
{
    text_add_format(svg, "<text x=\"%.1f\" y=\"%.1f\">%s</text>\n", centre.x * PIXELS,
                    centre.y * PIXELS + size * BASELINE_DROP, words);
}

/* The symbols of `grid`, but for cells that `except` (may be NULL) fills. */
static void add_symbols(struct text *svg, const struct sudoku_drawing *drawing, const uint8_t *grid,
                        const uint8_t *except, const char *attributes)
{
    const struct sudoku_geometry *geometry = &drawing->layout->geometry;
    double size = drawing->view == VIEW_ISOMETRIC ? 21 : 26;
    text_add_format(svg, "<g font-size=\"%.0f\" %s>\n", size, attributes);
    for (unsigned index = 0; index < sudoku_spot_count(geometry); index++) {
        unsigned cell = geometry->cell_at[index];
        if (cell != SUDOKU_NO_CELL && grid[cell] && !(except && except[cell]))
            add_text(svg, sudoku_spot_centre(drawing, sudoku_spot_at(geometry, index)), size,
                     (char[]){sudoku_symbol_char(grid[cell]), '\0'});
    }
    text_add(svg, "</g>\n");
}

static void add_captions(struct text *svg, const struct sudoku_drawing *drawing)
{
    text_add_format(svg, "<g class=\"captions\" font-size=\"%.0f\" fill=\"#566170\">\n",
                    CAPTION_SIZE);
    for (unsigned face = 0; face < drawing->layout->geometry.faces; face++)
        if (drawing->panels[face].has_caption)
            add_text(svg, drawing->panels[face].caption, CAPTION_SIZE,
                     sudoku_face_label(drawing->layout, face).text);
    text_add(svg, "</g>\n");
}

void sudoku_write_svg(struct text *svg, const struct sudoku_drawing *drawing, const uint8_t *givens,
                      const uint8_t *answers)
{
    double width = drawing->width * PIXELS, height = drawing->height * PIXELS;
    text_add_format(svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                    "viewBox=\"0 0 %.1f %.1f\" role=\"img\" text-anchor=\"middle\" "
                    "font-family=\"Helvetica, Arial, sans-serif\">\n<title>Sudoku, %s</title>\n",
                    width, height, width, height, drawing->layout->name);
    add_cells(svg, drawing);
    add_borders(svg, drawing);
    add_symbols(svg, drawing, givens, NULL,
                "class=\"givens\" fill=\"#1b2430\" font-weight=\"bold\"");
    if (answers)
        add_symbols(svg, drawing, answers, givens, "class=\"answers\" fill=\"#1f62c4\"");
    add_captions(svg, drawing);
    text_add(svg, "</svg>\n");
}
