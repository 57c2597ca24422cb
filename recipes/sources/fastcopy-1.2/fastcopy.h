/* Copies memory, and checksums it in the same pass. */
#ifndef FASTCOPY_H
#define FASTCOPY_H

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of the bytes, as gzip computes it. */
uint32_t fastcopy_checksum(const void* bytes, size_t size);

/* Copies the bytes, and returns their CRC-32. */
uint32_t fastcopy(void* to, const void* from, size_t size);

#endif
