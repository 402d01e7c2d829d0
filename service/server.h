/* The HTTP server: libmicrohttpd's one I/O thread, in front of the worker pool. */
#pragma once

#include "runtime/runtime.h"
#include "service/access.h"

struct server_options {
    int listen_fd; /* the server takes it */
    struct access_policy access;
    uint32_t max_time_ms;
    uint32_t request_timeout_ms;
    unsigned max_connections;
    size_t max_buffer_bytes; /* of request bodies, and again of replies that are not yet sent */
};

struct server *server_start(const struct server_options *options, struct runtime *runtime,
                            struct complaint *complaint);

/* The watcher's round: call it every WATCHER_TICK_MS, from the thread that will stop the server. */
void server_tick(struct server *server);

/* Refuses new work, gives work in flight a moment to finish, cancels the rest, and answers all. */
void server_stop(struct server *server);
