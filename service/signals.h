#pragma once

#include <signal.h>

/* Blocks SIGTERM and SIGINT, for sigtimedwait(). Call it before any thread starts. */
static inline sigset_t signals_block_stop(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}
