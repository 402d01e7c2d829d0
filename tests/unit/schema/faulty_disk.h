/* A SQLite file system whose writes and syncs can be made to fail. */
#pragma once

#include <stdbool.h>

/* Makes it the default for connections opened from now on. */
void faulty_disk_install(void);

/* The call after `successes` more, and all later ones, fail with this SQLite code. */
void faulty_disk_fail_after(int successes, int code);
/* Returns whether any call failed. */
bool faulty_disk_mend(void);
