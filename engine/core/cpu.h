/*
 * Run-time choice of instruction set. The build compiles files named *_avx2.c and *_avx512.c with
 * the extensions below, and only on x86-64, where CPU_HAS_VECTOR_PATHS is 1. An engine takes the
 * level as an argument, so that tests can run every path that the machine has.
 */
#pragma once

#include <stddef.h>

#if defined(__x86_64__)
#define CPU_HAS_VECTOR_PATHS 1
#else
#define CPU_HAS_VECTOR_PATHS 0
#endif

enum cpu_level {
    CPU_SCALAR,
    CPU_AVX2,   /* with BMI1, BMI2, FMA and POPCNT */
    CPU_AVX512, /* F, BW, DQ and VL */
};

enum cpu_level cpu_best_level(void);
const char *cpu_level_name(enum cpu_level level);

/* The processors that this process may run on. */
unsigned cpu_count(void);
void cpu_model_name(char *name, size_t size);
