#include "symheap.h"

#include <fastcopy.h>
#include <sys/mman.h>

/* mmap refuses a size of 0, so every block has a spare byte. */
void* symheap_allocate(size_t size) {
    void* shared = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

void* symheap_publish(const void* bytes, size_t size) {
    void* shared = symheap_allocate(size);
    if (shared)
        fastcopy(shared, bytes, size);
    return shared;
}

void symheap_free(void* shared, size_t size) {
    munmap(shared, size + 1);
}
