/* Access keys, as files hold them. */
#pragma once

#include "engine/core/base.h"

enum { KEY_MAX_BYTES = 256 };

struct key {
    char text[KEY_MAX_BYTES + 1]; /* empty for none */
};

/* Reads the file's one line; a BOM and surrounding white space are no part of the key. */
bool key_read(const char *path, struct key *key, struct complaint *complaint);

/* The same, after making the file with a new key if there is none. */
bool key_read_or_make(const char *path, struct key *key, struct complaint *complaint);
