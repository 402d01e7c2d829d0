/* Calls a route's handler with no socket, through the real dispatcher, pool and a scratch store. */
#pragma once

#include "handlers/core/request.h"

/* It is valid until the next call. */
struct reply {
    int status;
    const char *text;
    json_t *json; /* NULL unless the body is JSON */
};

/* `target` may carry a query string. The body is sent as it is. */
struct reply call_raw(const char *method, const char *target, const char *body, size_t size);
/* A POST whose body is written with ' in place of ", to spare the backslashes. */
struct reply call_post(const char *target, const char *body);

/* A member by its path ("stats/nodes", "lines/0/move"); the test fails if there is none. */
json_t *reply_at(struct reply reply, const char *path);
const char *reply_string(struct reply reply, const char *path);
double reply_number(struct reply reply, const char *path);

/* Asserts a 422 with this pointer, whose detail contains `words`. */
void assert_refused(struct reply reply, const char *pointer, const char *words);

/* The runtime behind the calls, made at the first use. */
struct runtime *test_runtime(void);

/* A POST like call_post(), to a handler of the test's own. It runs on a worker: it must not assert.
 */
struct reply call_handler(handler_function *handler, const char *body);
