/* Carries one request through the pool: to its handler, across lanes and parkings, to its end. */
#pragma once

#include <semaphore.h>

#include "handlers/core/route.h"

/* Bodies above this size start on the long lane. */
#define QUICK_BODY_BYTES KIB(64)

struct exchange {
    /* The caller zeroes the struct and fills in these two; `budget` and `exchange` are set here. */
    struct request request;
    /* Runs exactly once, on any thread, when `response` is ready. The caller frees the response. */
    void (*finish)(struct exchange *exchange);

    struct response response;
    /* Set it from any thread when the answer is no longer wanted. */
    atomic_bool cancelled;

    struct job job;
    handler_function *handler;
    void *state;
    enum lane lane;
    bool parked;
    atomic_uint holds; /* while parked: the handler's return and the waker */
    struct owned *owned;
    sem_t *finished; /* of exchange_run() */
};

/* All that the request points to must last until `finish` has run. */
void exchange_start(struct exchange *exchange, const struct route *route);

/* Starts the exchange, with a `finish` of its own, and waits: for callers that have no socket. */
void exchange_run(struct exchange *exchange, const struct route *route);
