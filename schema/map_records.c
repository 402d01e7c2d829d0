#include "schema/map_records.h"

#include "schema/sql.h"

#define SELECT_MAP                                                                                 \
    "SELECT seq, id, width, height, origin_x, origin_y, diagonal, version, created_at, "           \
    "updated_at FROM maps "

static void read_record(sqlite3_stmt *row, struct map_record *record)
{
    *record = (struct map_record){
        .seq = sqlite3_column_int64(row, 0),
        .width = sqlite3_column_int(row, 2),
        .height = sqlite3_column_int(row, 3),
        .origin_x = sqlite3_column_int(row, 4),
        .origin_y = sqlite3_column_int(row, 5),
        .version = sqlite3_column_int64(row, 7),
        .created_ms = sqlite3_column_int64(row, 8),
        .updated_ms = sqlite3_column_int64(row, 9),
    };
    SQL_COPY_TEXT(record->id, row, 1);
    SQL_COPY_TEXT(record->diagonal, row, 6);
}

static const uint8_t *read_blob(sqlite3_stmt *row, int column, size_t *size)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    *size = (size_t)sqlite3_column_bytes(row, column);
    return bytes ? bytes : (const uint8_t *)"";
}

static enum store_status read_rows(struct sql *sql, const struct map_record *record,
                                   map_row_reader *read_row, void *context)
{
    sqlite3_stmt *found = sql_query(
        sql, "SELECT y, costs, cells FROM map_rows WHERE map_seq = ? ORDER BY y", "i", record->seq);
    int y = 0;
    for (; y < record->height && sql_next_row(sql, found); y++) {
        struct map_row row = {.y = sqlite3_column_int(found, 0)};
        row.costs = read_blob(found, 1, &row.costs_size);
        row.cells = read_blob(found, 2, &row.cells_size);
        if (row.y != y || !read_row(context, &row))
            break;
    }
    if (y > 0 && y == record->height)
        return STORE_OK;

    struct complaint damage;
    complain(&damage, "Row %d of the map %s cannot be read.", y, record->id);
    if (sql->reporter.report)
        sql->reporter.report(sql->reporter.context, damage.text);
    return STORE_FAILED;
}

enum store_status map_record_load(struct store *store, const char *id, struct map_record *record,
                                  map_row_reader *read_row, void *context)
{
    struct sql *sql = store_begin_read(store);
    sqlite3_stmt *row = sql_query(sql, SELECT_MAP "WHERE id = ?", "s", id);
    if (!sql_next_row(sql, row))
        return store_end_read(store, sql, STORE_MISSING);
    read_record(row, record);
    return store_end_read(store, sql,
                          read_row ? read_rows(sql, record, read_row, context) : STORE_OK);
}

enum store_status map_records_list(struct store *store, int64_t before_seq,
                                   struct map_record *records, size_t limit, size_t *count)
{
    struct sql *sql = store_begin_read(store);
    sqlite3_stmt *row = sql_query(sql, SELECT_MAP "WHERE seq < ? ORDER BY seq DESC", "i",
                                  before_seq ? before_seq : INT64_MAX);
    for (*count = 0; *count < limit && sql_next_row(sql, row); ++*count)
        read_record(row, &records[*count]);
    return store_end_read(store, sql, STORE_OK);
}

static void write_rows(struct sql *sql, const struct map_write *write)
{
    for (size_t i = 0; i < write->row_count; i++) {
        const struct map_row *row = &write->rows[i];
        sql_run(sql,
                "INSERT INTO map_rows VALUES (?, ?, ?, ?) ON CONFLICT (map_seq, y) "
                "DO UPDATE SET costs = excluded.costs, cells = excluded.cells",
                "iibb", write->record->seq, (int64_t)row->y, row->costs, row->costs_size,
                row->cells, row->cells_size);
    }
}

static enum store_status apply_put(struct sql *sql, struct store_write *base)
{
    const struct map_write *write = CONTAINER_OF(base, struct map_write, write);
    struct map_record *record = write->record;
    sql_run(sql,
            "INSERT INTO maps (id, width, height, origin_x, origin_y, diagonal, version, "
            "created_at, updated_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7, ?7) ON CONFLICT (id) "
            "DO UPDATE SET width = ?2, height = ?3, origin_x = ?4, origin_y = ?5, diagonal = ?6, "
            "version = version + 1, updated_at = ?7",
            "siiiisi", record->id, (int64_t)record->width, (int64_t)record->height,
            (int64_t)record->origin_x, (int64_t)record->origin_y, record->diagonal,
            record->updated_ms);
    sqlite3_stmt *row = sql_query(sql, SELECT_MAP "WHERE id = ?", "s", record->id);
    while (sql_next_row(sql, row))
        read_record(row, record);
    sql_run(sql, "DELETE FROM map_rows WHERE map_seq = ?", "i", record->seq);
    write_rows(sql, write);
    return STORE_OK;
}

void map_record_put(struct store *store, struct map_write *write)
{
    write->write.apply = apply_put;
    store_submit(store, &write->write);
}

static enum store_status apply_edit(struct sql *sql, struct store_write *base)
{
    const struct map_write *write = CONTAINER_OF(base, struct map_write, write);
    const struct map_record *record = write->record;
    if (!sql_run(sql, "UPDATE maps SET version = ?, updated_at = ? WHERE seq = ? AND version = ?",
                 "iiii", record->version, record->updated_ms, record->seq, write->edited_version))
        return STORE_CONFLICT;
    write_rows(sql, write);
    return STORE_OK;
}

void map_record_edit(struct store *store, struct map_write *write)
{
    write->write.apply = apply_edit;
    store_submit(store, &write->write);
}

static enum store_status apply_removal(struct sql *sql, struct store_write *base)
{
    const struct map_write *write = CONTAINER_OF(base, struct map_write, write);
    return sql_run(sql, "DELETE FROM maps WHERE id = ?", "s", write->record->id) ? STORE_OK
                                                                                 : STORE_MISSING;
}

void map_record_remove(struct store *store, struct map_write *write)
{
    write->write.apply = apply_removal;
    store_submit(store, &write->write);
}
