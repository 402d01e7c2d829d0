#include "schema/run_records.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "schema/sql.h"

#define SELECT_RUN                                                                                 \
    "SELECT seq, id, suite, label, params, seed, version, cpu, vector_path, cores, created_at, "   \
    "status, progress, error, started_at, ended_at FROM runs "

const char *const run_status_names[] = {"queued",      "running", "finished", "cancelled",
                                        "interrupted", "failed",  NULL};

void run_record_free(struct run_record *record)
{
    for (size_t i = 0; i < record->cell_count; i++) {
        free(record->cells[i].column);
        free(record->cells[i].text);
    }
    void *owned[] = {record->cells,   record->suite, record->label,      record->params,
                     record->version, record->cpu,   record->vector_path};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *record = (struct run_record){0};
}

static void read_run_row(sqlite3_stmt *row, struct run_record *record)
{
    *record = (struct run_record){
        .seq = sqlite3_column_int64(row, 0),
        .suite = sql_text_copy(row, 2),
        .label = sql_text_copy(row, 3),
        .params = sql_text_copy(row, 4),
        .seed = (uint64_t)sqlite3_column_int64(row, 5),
        .version = sql_text_copy(row, 6),
        .cpu = sql_text_copy(row, 7),
        .vector_path = sql_text_copy(row, 8),
        .cores = (unsigned)sqlite3_column_int(row, 9),
        .created_ms = sqlite3_column_int64(row, 10),
        .state = {.progress = sqlite3_column_double(row, 12),
                  .started_ms = sqlite3_column_int64(row, 14),
                  .ended_ms = sqlite3_column_int64(row, 15)},
    };
    SQL_COPY_TEXT(record->id, row, 1);
    SQL_COPY_TEXT(record->state.error.text, row, 13);
    while (record->state.status < RUN_FAILED &&
           strcmp(run_status_names[record->state.status], sql_text(row, 11)) != 0)
        record->state.status++;
}

static void read_cells(struct sql *sql, struct run_record *record)
{
    size_t capacity = 0;
    sqlite3_stmt *row = sql_query(
        sql, "SELECT row, name, text, number FROM run_cells WHERE run_seq = ? ORDER BY position",
        "i", record->seq);
    while (sql_next_row(sql, row)) {
        record->cells =
            alloc_grow(record->cells, &capacity, record->cell_count + 1, sizeof *record->cells);
        record->cells[record->cell_count++] = (struct cell_record){
            .row = (size_t)sqlite3_column_int64(row, 0),
            .column = sql_text_copy(row, 1),
            .text = sql_text_copy(row, 2),
            .number =
                sqlite3_column_type(row, 3) == SQLITE_NULL ? NAN : sqlite3_column_double(row, 3),
        };
    }
}

enum store_status run_record_load(struct store *store, const char *id, struct run_record *record)
{
    *record = (struct run_record){0};
    struct sql *sql = store_begin_read(store);
    sqlite3_stmt *row = sql_query(sql, SELECT_RUN "WHERE id = ?", "s", id);
    bool found = sql_next_row(sql, row);
    if (found) {
        read_run_row(row, record);
        read_cells(sql, record);
    }
    return store_end_read(store, sql, found ? STORE_OK : STORE_MISSING);
}

enum store_status run_records_list(struct store *store, struct run_filter filter,
                                   struct run_record *records, size_t limit, size_t *count)
{
    struct sql *sql = store_begin_read(store);
    int64_t before = filter.before_seq ? filter.before_seq : INT64_MAX;
#define PAGE_OF_RUNS "seq < ? AND status = coalesce(?, status) ORDER BY seq DESC"
    sqlite3_stmt *row =
        filter.suite
            ? sql_query(sql, SELECT_RUN "WHERE suite = ? AND " PAGE_OF_RUNS, "sis", filter.suite,
                        before, filter.status)
            : sql_query(sql, SELECT_RUN "WHERE " PAGE_OF_RUNS, "is", before, filter.status);
    for (*count = 0; *count < limit && sql_next_row(sql, row); ++*count)
        read_run_row(row, &records[*count]);
    return store_end_read(store, sql, STORE_OK);
}

static enum store_status apply_save(struct sql *sql, struct store_write *write)
{
    const struct run_save *save = CONTAINER_OF(write, struct run_save, write);
    struct run_record *record = save->record;
    const struct run_state *state = &save->state;
    if (save->is_new) {
        sql_run(sql,
                "INSERT INTO runs (id, suite, label, params, seed, version, cpu, vector_path, "
                "cores, created_at, status, progress) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0)",
                "ssssisssii", record->id, record->suite, record->label, record->params,
                (int64_t)record->seed, record->version, record->cpu, record->vector_path,
                (int64_t)record->cores, record->created_ms);
        record->seq = sqlite3_last_insert_rowid(sql->db);
    }
    if (!sql_run(sql,
                 "UPDATE runs SET status = ?, progress = ?, error = nullif(?, ''), started_at = ?, "
                 "ended_at = ? WHERE seq = ?",
                 "sdsnni", run_status_names[state->status], state->progress, state->error.text,
                 state->started_ms, state->ended_ms, record->seq))
        return STORE_MISSING;

    for (size_t i = 0; i < save->cell_count; i++) {
        const struct cell_record *cell = &save->cells[i];
        sql_run(sql, "INSERT OR REPLACE INTO run_cells VALUES (?, ?, ?, ?, ?, ?)", "iiissd",
                record->seq, (int64_t)(save->first_position + i), (int64_t)cell->row, cell->column,
                cell->text, cell->number);
    }
    return STORE_OK;
}

void run_record_save(struct store *store, struct run_save *save)
{
    save->write.apply = apply_save;
    store_submit(store, &save->write);
}

static enum store_status apply_removal(struct sql *sql, struct store_write *write)
{
    const struct run_removal *removal = CONTAINER_OF(write, struct run_removal, write);
    return sql_run(sql, "DELETE FROM runs WHERE id = ?", "s", removal->id) ? STORE_OK
                                                                           : STORE_MISSING;
}

void run_record_remove(struct store *store, struct run_removal *removal)
{
    removal->write.apply = apply_removal;
    store_submit(store, &removal->write);
}

static enum store_status apply_interruption(struct sql *sql, struct store_write *write)
{
    (void)write;
    sql_run(sql, "UPDATE runs SET status = 'interrupted' WHERE status IN ('queued', 'running')",
            "");
    return STORE_OK;
}

enum store_status run_records_interrupt(struct store *store)
{
    return store_write_and_wait(store, &(struct store_write){.apply = apply_interruption});
}
