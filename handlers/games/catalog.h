/* The games that the daemon referees. */
#pragma once

#include "handlers/games/codec.h"

/* Both end with NULL, and are in the same order. */
extern const char *const game_names[];
extern const struct game_codec *const game_codecs[];

/* NULL if there is no such game. */
const struct game_codec *game_codec_named(const char *name);
