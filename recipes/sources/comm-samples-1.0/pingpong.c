/* Measures the round trip of a message between two processes. */
#include "clock.h"

#include <err.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wire.h>

enum { rounds = 2000 };

int main(void) {
    int ends[2];
    pid_t partner = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (partner < 0)
        err(1, "cannot start a partner");
    int channel = ends[partner == 0];
    close(ends[partner != 0]);

    double start = seconds();
    for (int ball = 0; ball < rounds; ball++) {
        if ((partner != 0 && wire_send(channel, &ball, sizeof ball) != 0) ||
            wire_receive(channel, &ball, sizeof ball) != 0 ||
            (partner == 0 && wire_send(channel, &ball, sizeof ball) != 0))
            err(1, "round %d", ball);
    }
    if (partner != 0)
        printf("%.1f microseconds for a round trip\n", (seconds() - start) / rounds * 1e6);
    return 0;
}
