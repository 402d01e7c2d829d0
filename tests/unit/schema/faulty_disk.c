#include "tests/unit/schema/faulty_disk.h"

#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdatomic.h>

#include "engine/core/base.h"

static sqlite3_vfs *real_vfs, faulty_vfs;
static atomic_int successes_left = INT_MAX, failure_code;

/* The real system has one table of methods for the database, and another for its log. */
static struct patched_methods {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
} patched[4];

static const sqlite3_io_methods *real_methods(const sqlite3_file *file)
{
    return ((const struct patched_methods *)file->pMethods)->real;
}

static bool should_fail(void)
{
    return atomic_fetch_sub(&successes_left, 1) <= 0;
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    return should_fail() ? failure_code : real_methods(file)->xWrite(file, bytes, size, offset);
}

static int faulty_sync(sqlite3_file *file, int flags)
{
    return should_fail() ? failure_code : real_methods(file)->xSync(file, flags);
}

static int faulty_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                       int *granted)
{
    (void)vfs;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int code = real_vfs->xOpen(real_vfs, name, file, flags, granted);
    if (!file->pMethods)
        return code;
    pthread_mutex_lock(&lock);
    struct patched_methods *slot = patched;
    while (slot->real && slot->real != file->pMethods)
        slot++;
    if (!slot->real) {
        *slot = (struct patched_methods){*file->pMethods, file->pMethods};
        slot->methods.xWrite = faulty_write;
        slot->methods.xSync = faulty_sync;
    }
    file->pMethods = &slot->methods;
    pthread_mutex_unlock(&lock);
    return code;
}

void faulty_disk_install(void)
{
    real_vfs = sqlite3_vfs_find(NULL);
    faulty_vfs = *real_vfs;
    faulty_vfs.zName = "faulty";
    faulty_vfs.xOpen = faulty_open;
    sqlite3_vfs_register(&faulty_vfs, 1);
}

void faulty_disk_fail_after(int successes, int code)
{
    failure_code = code;
    successes_left = successes;
}

bool faulty_disk_mend(void)
{
    return atomic_exchange(&successes_left, INT_MAX) < 0;
}
