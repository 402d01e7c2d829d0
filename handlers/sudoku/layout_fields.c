#include "handlers/sudoku/layout_fields.h"

#include "engine/sudoku/named_layouts.h"

static void release_layout(void *layout)
{
    sudoku_layout_free(layout);
}

static const struct sudoku_layout *own_named(const struct request *request, const char *name)
{
    return name ? request_own(request, sudoku_layout_named(name), release_layout) : NULL;
}

const struct sudoku_layout *read_sudoku_layout(struct fields *fields)
{
    int index = field_choice(fields, "layout", sudoku_layout_names, -1);
    return index < 0 ? NULL : own_named(fields->request, sudoku_layout_names[index]);
}

const struct sudoku_layout *infer_sudoku_layout(const struct request *request, size_t cells)
{
    return own_named(request, sudoku_classic_layout_name(cells));
}
