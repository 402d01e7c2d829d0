/*
 * The log: one JSON object a line, on standard error. A thread of its own does the writing, so a
 * reader that stalls costs log lines (they are counted) and never holds up a request.
 */
#pragma once

#include "engine/core/base.h"

void log_start(void);
/* Writes what is left, unless the reader has stalled. */
void log_stop(void);

/* Any thread. `level` is "info", "warning" or "error". */
void log_event(const char *level, const char *event, const char *message);
void log_listening(const char *host, int port);

struct request_summary {
    const char *id, *method, *path;
    const char *route; /* NULL if none matched */
    const char *code;  /* of an error, or NULL */
    const char *client;
    int status;
    int64_t duration_us;
    size_t bytes_in, bytes_out;
};

void log_request(const struct request_summary *summary);

uint64_t log_dropped_lines(void);
