/* The actions of `siasat tablebase`. Each returns the exit status. */
#pragma once

#include <stdint.h>

int tablebase_command_build(const char *folder, unsigned stones, unsigned threads);
int tablebase_command_list(const char *folder);
int tablebase_command_verify(const char *folder, uint64_t samples);
