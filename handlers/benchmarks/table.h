/* Rows of a table (a JSON array of objects with the same members) for spreadsheets and terminals.
 */
#pragma once

#include "handlers/core/json.h"

/* RFC 4180, with a header. Text that a spreadsheet would run as a formula gets a ' before it. */
struct text table_csv(const json_t *rows);

/* Aligned columns. */
struct text table_aligned(const json_t *rows);
