/* Memory that a process shares with the ones that it forks, at the same address in each. */
#ifndef SYMHEAP_H
#define SYMHEAP_H

#include <stddef.h>

/* Zeroed, or NULL. */
void* symheap_allocate(size_t size);

/* A shared copy of private bytes, or NULL. */
void* symheap_publish(const void* bytes, size_t size);

void symheap_free(void* shared, size_t size);

#endif
