#include "wire.h"

#include <errno.h>
#include <fastcopy.h>
#include <unistd.h>

struct header {
    uint64_t size;
    uint64_t checksum;
};

static int transfer(int channel, char* bytes, size_t size, int sending) {
    while (size > 0) {
        ssize_t done = sending ? write(channel, bytes, size) : read(channel, bytes, size);
        if (done == 0)
            errno = EPIPE;
        if (done <= 0)
            return -1;
        bytes += done;
        size -= (size_t)done;
    }
    return 0;
}

int wire_send(int channel, const void* message, size_t size) {
    struct header header = {size, fastcopy_checksum(message, size)};
    if (transfer(channel, (char*)&header, sizeof header, 1) != 0)
        return -1;
    return transfer(channel, (char*)message, size, 1);
}

int wire_receive(int channel, void* message, size_t size) {
    struct header header;
    if (transfer(channel, (char*)&header, sizeof header, 0) != 0)
        return -1;
    if (header.size == size && transfer(channel, message, size, 0) != 0)
        return -1;
    if (header.size == size && header.checksum == fastcopy_checksum(message, size))
        return 0;
    errno = EBADMSG;
    return -1;
}
