#include "handlers/sudoku/puzzle_file.h"

#include <stdlib.h>
#include <string.h>

#include "handlers/sudoku/layout_fields.h"
#include "handlers/sudoku/puzzle_text.h"

static void release_file(void *owned)
{
    struct puzzle_file *file = owned;
    for (size_t i = 0; i < file->entry_count; i++)
        free(file->entries[i].problem);
    free(file->entries);
    free(file->grids);
    free(file);
}

static void add_line(struct puzzle_file *file, const struct request *request, const char *text,
                     size_t length, size_t line)
{
    struct written_cells cells;
    struct complaint complaint;
    cells.count = 0;
    bool read = written_cells_add(&cells, text, length, &complaint);
    if (text[0] == '#' || (read && cells.count == 0))
        return;
    if (read && !file->layout)
        file->layout = infer_sudoku_layout(request, cells.count);
    read = read && written_cells_fit(&cells, file->layout, &complaint);

    file->entries = alloc_grow(file->entries, &file->entry_capacity, file->entry_count + 1,
                               sizeof *file->entries);
    file->entries[file->entry_count++] =
        (struct puzzle_entry){line, read ? NULL : alloc_string(complaint.text)};
    if (!read)
        return;
    file->grids = alloc_grow(file->grids, &file->grid_capacity, file->grid_count + 1, cells.count);
    memcpy(file->grids + file->grid_count++ * cells.count, cells.symbols, cells.count);
}

const struct puzzle_file *read_puzzle_file(const struct request *request, struct response *response,
                                           const struct sudoku_layout *layout)
{
    struct puzzle_file *file = request_own(request, alloc_zeroed(1, sizeof *file), release_file);
    file->layout = layout;
    size_t line = 1;
    for (const char *at = request->body, *end = at + request->body_size; at < end; line++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        const char *next = newline ? newline + 1 : end;
        add_line(file, request, at, (size_t)(next - at), line);
        at = next;
        if (file->entry_count > PUZZLE_FILE_MAX_PUZZLES) {
            respond_problem(response, (struct problem){413, "too_many_puzzles", .line = line},
                            "A batch holds at most %d puzzles. Split the file.",
                            PUZZLE_FILE_MAX_PUZZLES);
            return NULL;
        }
    }
    if (file->entry_count > 0)
        return file;
    respond_problem(response, (struct problem){422, "no_puzzles", .line = 1},
                    "The body holds no puzzle. Send the file itself, with one puzzle a line.");
    return NULL;
}
