/* The calls of wire, so that a program can be linked with either library. They return 0, or -1 and
 * set errno. */
#ifndef WIRE_H
#define WIRE_H

#include <stddef.h>

int wire_send(int channel, const void* message, size_t size);

/* Fails with EBADMSG if the next message is seen to have another size, or to be damaged. */
int wire_receive(int channel, void* message, size_t size);

#endif
