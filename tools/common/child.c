#include "tools/common/child.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct child child_start(char *const *command)
{
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC))
        err(1, "pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);

    struct child child = {0, fdopen(input[1], "w"), fdopen(output[0], "r")};
    int failure = posix_spawnp(&child.process, command[0], &actions, NULL, command, environ);
    if (failure)
        errx(1, "%s: %s", command[0], strerror(failure));
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    return child;
}

void child_read_line(struct child *child, char *line, size_t size)
{
    if (fflush(child->input) || !fgets(line, (int)size, child->output))
        errx(1, "the other program did not answer");
    line[strcspn(line, "\r\n")] = '\0';
}

void child_stop(struct child *child)
{
    fclose(child->input);
    fclose(child->output);
    waitpid(child->process, NULL, 0);
}
