#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "service/commands.h"
#include "service/flags.h"
#include "service/sockets.h"

enum { TIMEOUT_SECONDS = 3 };

int command_healthcheck(int argc, char **argv)
{
    const char *host = DEFAULT_HOST;
    int64_t port = DEFAULT_PORT;
    const struct flag flags[] = {
        {"host", "ADDRESS", "where the daemon listens (" DEFAULT_HOST ")", .text = &host},
        {"port", "N", "its port (8080)", .number = &port, .min = 1, .max = 65535},
        {0},
    };
    struct command_line line = {"healthcheck [flags]",
                                "Exits 0 if the daemon answers /healthz, and 1 if not.", flags};
    if (!flags_parse(&line, argc, argv))
        return line.exit_status;

    /* A daemon that listens on every address is asked on loopback. */
    if (strcmp(host, "0.0.0.0") == 0)
        host = DEFAULT_HOST;
    else if (strcmp(host, "::") == 0)
        host = "::1";
    struct complaint complaint;
    int fd = socket_connect(host, (int)port, TIMEOUT_SECONDS, &complaint);
    if (fd < 0)
        return command_fail(EXIT_FAILURE, "%s", complaint.text);

    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    static const char healthy[] = "HTTP/1.1 200";
    char reply[1024] = "";
    bool answered =
        send(fd, request, strlen(request), 0) > 0 && recv(fd, reply, sizeof reply, MSG_WAITALL) > 0;
    close(fd);
    if (!answered || strncmp(reply, healthy, strlen(healthy)) != 0)
        return command_fail(EXIT_FAILURE, "%s port %d did not answer /healthz with a 200.", host,
                            (int)port);
    puts("ok");
    return EXIT_SUCCESS;
}
