/* Measures how fast memory is copied and checksummed. */
#include "clock.h"

#include <fastcopy.h>
#include <stdio.h>

static char from[16 << 20];
static char to[sizeof from];

int main(void) {
    double start = seconds();
    uint32_t checksum = fastcopy(to, from, sizeof from);
    printf("%.0f MB/s, checksum %08x\n", sizeof from / (seconds() - start) / 1e6, checksum);
    return 0;
}
