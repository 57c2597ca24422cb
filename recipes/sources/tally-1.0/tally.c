/* Counts the lines, words and bytes of files, as wc does, with one process for each core. */
#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <symheap.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wire.h>

enum { most_workers = 16 };

struct counts {
    size_t lines;
    size_t words;
};

static unsigned char* read_shared(const char* path, size_t* size) {
    FILE* file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        err(1, "%s", path);
    *size = (size_t)ftell(file);
    rewind(file);
    unsigned char* text = symheap_allocate(*size);
    if (!text || fread(text, 1, *size, file) != *size)
        err(1, "%s", path);
    fclose(file);
    return text;
}

/* A word belongs to the share in which it starts. */
static struct counts count(const unsigned char* text, size_t begin, size_t end) {
    struct counts counts = {0, 0};
    for (size_t i = begin; i < end; i++) {
        counts.lines += text[i] == '\n';
        counts.words += !isspace(text[i]) && (i == 0 || isspace(text[i - 1]));
    }
    return counts;
}

static int start_worker(const unsigned char* text, size_t begin, size_t end) {
    int ends[2];
    pid_t worker = pipe(ends) == 0 ? fork() : -1;
    if (worker < 0)
        err(1, "cannot start a worker");
    if (worker == 0) {
        struct counts counts = count(text, begin, end);
        _exit(wire_send(ends[1], &counts, sizeof counts) != 0);
    }
    close(ends[1]);
    return ends[0];
}

static void tally(const char* path, size_t workers) {
    size_t size;
    unsigned char* text = read_shared(path, &size);
    int channels[most_workers];
    for (size_t i = 0; i < workers; i++)
        channels[i] = start_worker(text, size * i / workers, size * (i + 1) / workers);

    struct counts total = {0, 0};
    for (size_t i = 0; i < workers; i++) {
        struct counts share;
        if (wire_receive(channels[i], &share, sizeof share) != 0)
            err(1, "worker %zu", i);
        total.lines += share.lines;
        total.words += share.words;
        close(channels[i]);
        wait(NULL);
    }
    symheap_free(text, size);
    printf("%zu lines, %zu words, %zu bytes: %s\n", total.lines, total.words, size, path);
}

int main(int argc, char** argv) {
    if (argc < 2)
        errx(2, "usage: tally FILE...");
    size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    for (int i = 1; i < argc; i++)
        tally(argv[i], cores < most_workers ? cores : most_workers);
    return 0;
}
