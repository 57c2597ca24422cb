#include "symheap.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    char* word = symheap_publish("cold", 5);
    if (fork() == 0) {
        word[0] = 'g';
        _exit(0);
    }
    wait(NULL);
    return strcmp(word, "gold") != 0;
}
