#include "engine/core/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void alloc_failed(void)
{
    fputs("siasat: out of memory\n", stderr);
    abort();
}

static void *checked(void *memory)
{
    if (!memory)
        alloc_failed();
    return memory;
}

void *alloc_array(size_t count, size_t size)
{
    return alloc_resize(NULL, count, size);
}

void *alloc_zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *alloc_resize(void *old, size_t count, size_t size)
{
    return checked(reallocarray(old, count ? count : 1, size ? size : 1));
}

char *alloc_string(const char *text)
{
    return checked(strdup(text));
}

void *alloc_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    size_t doubled = MAX_OF(*capacity * 2, 8);
    *capacity = MAX_OF(needed, doubled);
    return alloc_resize(items, *capacity, size);
}

bool complain(struct complaint *complaint, const char *format, ...)
{
    if (!complaint)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint->text, sizeof complaint->text, format, arguments);
    va_end(arguments);
    return false;
}
