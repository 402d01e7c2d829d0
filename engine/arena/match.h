/*
 * The `match` suite: bots against each other. Each deal is played once for every seat, with the
 * bots moved on by one, so that luck cancels; a deal's mean over those games is one sample.
 */
#pragma once

#include "engine/arena/bot.h"
#include "engine/arena/suite.h"

/* Players with the same name are counted together. */
struct match_player {
    char name[96];
    struct bot bot;
};

/* The suite's parameters. It owns the setup and the bots' options. */
struct match {
    const struct game_rules *rules;
    void *setup;
    void (*free_setup)(void *setup);
    unsigned seats;
    struct match_player players[GAME_MAX_SEATS];
    uint64_t deals;
    unsigned threads;
};

extern const struct suite match_suite;
