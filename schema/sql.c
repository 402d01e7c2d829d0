#include "schema/sql.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { BUSY_TIMEOUT_MS = 5000 };

static enum store_status status_of(sqlite3 *db, int code)
{
    int cause = (code & 0xff) == SQLITE_IOERR ? sqlite3_system_errno(db) : 0;
    if ((code & 0xff) == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        return STORE_FULL;
    return (code & 0xff) == SQLITE_CONSTRAINT ? STORE_CONFLICT : STORE_FAILED;
}

static void check(struct sql *sql, int code)
{
    if (code == SQLITE_OK || code == SQLITE_DONE || code == SQLITE_ROW || sql->status != STORE_OK)
        return;
    sql->status = status_of(sql->db, code);
    snprintf(sql->failure, sizeof sql->failure, "%s", sqlite3_errmsg(sql->db));
    if (sql->status != STORE_CONFLICT && sql->reporter.report)
        sql->reporter.report(sql->reporter.context, sql->failure);
}

struct sql *sql_open(const char *path, int flags)
{
    struct sql *sql = alloc_zeroed(1, sizeof *sql);
    check(sql, sqlite3_open_v2(path, &sql->db, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (sql->status == STORE_OK)
        sqlite3_busy_timeout(sql->db, BUSY_TIMEOUT_MS);
    return sql;
}

void sql_close(struct sql *sql)
{
    for (size_t i = 0; i < sql->statement_count; i++)
        sqlite3_finalize(sql->statements[i].prepared);
    sqlite3_close(sql->db);
    free(sql);
}

static sqlite3_stmt *prepare(struct sql *sql, const char *text)
{
    for (size_t i = 0; i < sql->statement_count; i++) {
        if (sql->statements[i].text == text) {
            sqlite3_reset(sql->statements[i].prepared);
            return sql->statements[i].prepared;
        }
    }
    sqlite3_stmt *prepared = NULL;
    check(sql, sqlite3_prepare_v3(sql->db, text, -1, SQLITE_PREPARE_PERSISTENT, &prepared, NULL));
    if (prepared) {
        assert(sql->statement_count < SQL_MAX_STATEMENTS);
        sql->statements[sql->statement_count].text = text;
        sql->statements[sql->statement_count++].prepared = prepared;
    }
    return prepared;
}

static int bind(sqlite3_stmt *statement, int index, char type, va_list *arguments)
{
    if (type == 's')
        return sqlite3_bind_text(statement, index, va_arg(*arguments, const char *), -1, NULL);
    if (type == 'd')
        return sqlite3_bind_double(statement, index, va_arg(*arguments, double));
    if (type == 'b') {
        const void *bytes = va_arg(*arguments, const void *);
        return sqlite3_bind_blob64(statement, index, bytes, va_arg(*arguments, size_t), NULL);
    }
    int64_t number = va_arg(*arguments, int64_t);
    return type == 'n' && !number ? sqlite3_bind_null(statement, index)
                                  : sqlite3_bind_int64(statement, index, number);
}

static sqlite3_stmt *bound(struct sql *sql, const char *text, const char *types, va_list *arguments)
{
    sqlite3_stmt *statement = sql->status == STORE_OK ? prepare(sql, text) : NULL;
    for (int i = 0; statement && types[i]; i++)
        check(sql, bind(statement, i + 1, types[i], arguments));
    return statement;
}

sqlite3_stmt *sql_query(struct sql *sql, const char *text, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *statement = bound(sql, text, types, &arguments);
    va_end(arguments);
    return statement;
}

bool sql_next_row(struct sql *sql, sqlite3_stmt *statement)
{
    if (sql->status != STORE_OK)
        return false;
    int code = sqlite3_step(statement);
    check(sql, code);
    return code == SQLITE_ROW;
}

int64_t sql_run(struct sql *sql, const char *text, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *statement = bound(sql, text, types, &arguments);
    va_end(arguments);
    while (sql_next_row(sql, statement))
        continue;
    return sql->status == STORE_OK ? sqlite3_changes(sql->db) : 0;
}

int64_t sql_integer(struct sql *sql, int64_t fallback, const char *text, const char *types, ...)
{
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *statement = bound(sql, text, types, &arguments);
    va_end(arguments);
    int64_t number = fallback;
    if (sql_next_row(sql, statement) && sqlite3_column_type(statement, 0) != SQLITE_NULL)
        number = sqlite3_column_int64(statement, 0);
    sqlite3_reset(statement);
    return number;
}

void sql_script(struct sql *sql, const char *text)
{
    if (sql->status == STORE_OK)
        check(sql, sqlite3_exec(sql->db, text, NULL, NULL, NULL));
}

const char *sql_text(sqlite3_stmt *statement, int column)
{
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

char *sql_text_copy(sqlite3_stmt *statement, int column)
{
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? alloc_string((const char *)text) : NULL;
}

enum store_status sql_status(const struct sql *sql, enum store_status otherwise)
{
    return sql->status != STORE_OK ? sql->status : otherwise;
}

void sql_reset(struct sql *sql)
{
    for (size_t i = 0; i < sql->statement_count; i++) {
        if (sqlite3_stmt_busy(sql->statements[i].prepared))
            sqlite3_reset(sql->statements[i].prepared);
    }
    sql->status = STORE_OK;
}
