#include "tests/unit/support/folder.h"

#include <ftw.h>
#include <stdio.h>

#include "tests/unit/support/test.h"

static char folders[64][256];
static size_t folder_count;

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folders(void)
{
    for (size_t i = 0; i < folder_count; i++)
        nftw(folders[i], remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void)
{
    require(folder_count < COUNT_OF(folders));
    if (!folder_count)
        atexit(remove_folders);
    char *path = folders[folder_count++];
    const char *parent = getenv("TMPDIR");
    snprintf(path, sizeof *folders, "%s/siasat-test-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(path));
    return path;
}
