/* EAGER, CHECKSUMS, SPIN, TRACE_SENDS and TRACE_RECEIVES are each 0 or 1. See the Makefile. */
#include "wire.h"

#include <errno.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#if CHECKSUMS && EAGER
#error "An eager message has no envelope to hold a checksum."
#elif CHECKSUMS
#include <fastcopy.h>
#define SEAL(message, size) fastcopy_checksum(message, size)
#else
#define SEAL(message, size) 0
#endif

static int put(int channel, const char* next, size_t size) {
    for (const char* end = next + size; next < end;) {
        const ssize_t count = write(channel, next, (size_t)(end - next));
        if (count < 0 && errno != EINTR)
            return -1;
        next += count > 0 ? count : 0;
    }
    return 0;
}

static int take(int channel, char* next, size_t size) {
    struct pollfd waiting = {channel, POLLIN, 0};
    for (char* end = next + size; next < end;) {
        if (poll(&waiting, 1, SPIN ? 0 : -1) <= 0)
            continue;
        const ssize_t count = read(channel, next, (size_t)(end - next));
        errno = count == 0 ? EPIPE : errno;
        if (count <= 0)
            return -1;
        next += count;
    }
    return 0;
}

int wire_send(int channel, const void* message, size_t size) {
    const uint64_t envelope[2] = {size, SEAL(message, size)};
    if (TRACE_SENDS)
        fprintf(stderr, "mailbox: sending %zu bytes on %d\n", size, channel);
    if (!EAGER && put(channel, (const char*)envelope, sizeof envelope) != 0)
        return -1;
    return put(channel, message, size);
}

int wire_receive(int channel, void* message, size_t size) {
    uint64_t envelope[2] = {size, 0};
    if (TRACE_RECEIVES)
        fprintf(stderr, "mailbox: waiting for %zu bytes on %d\n", size, channel);
    if (!EAGER && take(channel, (char*)envelope, sizeof envelope) != 0)
        return -1;
    if (envelope[0] == size && take(channel, message, size) != 0)
        return -1;
    if (envelope[0] == size && envelope[1] == SEAL(message, size))
        return 0;
    errno = EBADMSG;
    return -1;
}
