/* Another program, spoken to in lines. Each function ends this program if the child fails. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

struct child {
    pid_t process;
    FILE *input, *output; /* the child's */
};

/* `command` ends with NULL. */
struct child child_start(char *const *command);
/* Sends what has been written to its input, and reads one line, without the newline. */
void child_read_line(struct child *child, char *line, size_t size);
void child_stop(struct child *child);
