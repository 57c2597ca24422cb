#include "fastcopy.h"

static uint32_t table[256];

__attribute__((constructor)) static void fill_table(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte;
        for (int bit = 0; bit < 8; bit++)
            value = (value >> 1) ^ (value & 1 ? 0xEDB88320 : 0);
        table[byte] = value;
    }
}

static uint32_t add(uint32_t sum, unsigned char byte) {
    return table[(sum ^ byte) & 0xFF] ^ (sum >> 8);
}

uint32_t fastcopy_checksum(const void* bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        sum = add(sum, ((const unsigned char*)bytes)[i]);
    return ~sum;
}

uint32_t fastcopy(void* to, const void* from, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        sum = add(sum, ((unsigned char*)to)[i] = ((const unsigned char*)from)[i]);
    return ~sum;
}
