// Plain C: what no runtime can beat. The peers use glibc's malloc.

#include "bench.h"
#include "repeat.h"

#include <string.h>

#define FUNCTION(name)                                                                                       \
    static long name(void) {                                                                                 \
        return sizeof #name + __COUNTER__;                                                                   \
    }
#define ADDRESS(name) name,
EIGHT(FUNCTION, function)

static long (*volatile functions[])(void) = {EIGHT(ADDRESS, function)};

BENCH("an indirect call", .may_lose = YES) {
    TIMED {
        KEEP(functions[0]());
    }
}

BENCH("a call to one of 8 functions at random", .may_lose = YES) {
    static unsigned char choices[1 << 16];
    for (size_t index = 0; index < sizeof choices; index++) {
        choices[index] = bench_random() % 8;
    }
    TIMED_PER(sizeof choices) {
        for (size_t index = 0; index < sizeof choices; index++) {
            KEEP(functions[choices[index]]());
        }
    }
}

BENCH("an atomic add and subtract", .may_lose = YES) {
    static long count;
    TIMED {
        KEEP(__atomic_add_fetch(&count, 1, __ATOMIC_SEQ_CST));
        KEEP(__atomic_sub_fetch(&count, 1, __ATOMIC_SEQ_CST));
    }
}

BENCH("malloc and free %ld bytes", .sizes = {16, 256, 1000, 100000}) {
    TIMED {
        void *block = malloc(size);
        KEEP(block);
        free(block);
    }
}

BENCH("replace one of %ld small blocks at random", .sizes = {1000, 1000000}) {
    void **blocks = calloc(size, sizeof *blocks);
    for (long index = 0; index < size; index++) {
        blocks[index] = malloc(1 + bench_random() % 256);
    }
    TIMED {
        unsigned random = bench_random();
        free(blocks[random / 256 % size]);
        blocks[random / 256 % size] = malloc(1 + random % 256);
    }
}

BENCH("calloc, touch and free %ld bytes", .sizes = {600, 5000, 1000000, 50000000}) {
    TIMED {
        char *block = calloc(1, size);
        block[size / 2] = 1;
        KEEP(block);
        free(block);
    }
}

BENCH("realloc by 16 bytes up to %ld", .sizes = {1000, 1000000}) {
    TIMED_PER(size / 16) {
        char *block = NULL;
        for (long length = 16; length <= size; length += 16) {
            block = realloc(block, length);
            block[length - 1] = 1;
        }
        KEEP(block);
        free(block);
    }
}

BENCH("realloc by doubling, and fill, up to %ld bytes", .sizes = {10000, 50000000}) {
    TIMED {
        char *block = NULL;
        for (long length = 16; length <= size; length *= 2) {
            block = realloc(block, length);
            memset(block + length / 2, 1, length / 2);
        }
        KEEP(block);
        free(block);
    }
}

BENCH("replace one of 1000 blocks of up to %ld bytes", .sizes = {4000, 400000}) {
    static char *blocks[1000];
    TIMED {
        unsigned random = bench_random();
        free(blocks[random % 1000]);
        blocks[random % 1000] = malloc(1 + random / 1000 % size);
        blocks[random % 1000][0] = 1;
    }
}
