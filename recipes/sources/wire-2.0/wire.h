/* Whole, checksummed messages over a pipe or a socket. Both calls return 0, or -1 and set errno. */
#ifndef WIRE_H
#define WIRE_H

#include <stddef.h>

int wire_send(int channel, const void* message, size_t size);

/* Fails with EBADMSG if the next message has another size, or was damaged on its way. */
int wire_receive(int channel, void* message, size_t size);

#endif
