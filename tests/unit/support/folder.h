#pragma once

/* The path of a new, empty folder, which is removed when the test program ends. */
const char *test_folder(void);
