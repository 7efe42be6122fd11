// A small block costs its size, and memory goes back to the system unless it is needed in waves.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "resident.h"

enum {
    Count = 1 << 21
};

static void *blocks[Count];

static void allocate(int count, size_t size) {
    for (int index = 0; index < count; index++) {
        blocks[index] = calloc(1, size);
    }
}

/// An odd stride visits every block, since the counts are powers of two.
static void release(int count, long stride) {
    for (long step = 0; step < count; step++) {
        free(blocks[step * stride % count]);
    }
}

static long page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

int main(void) {
    memset(blocks, 1, sizeof blocks);
    long before = resident_bytes();

    allocate(Count, 16);
    CHECK(resident_bytes() - before < Count * 16.2);
    release(Count, 1);
    CHECK(resident_bytes() - before < 4 * MiB);

    malloc_trim(0);
    CHECK(resident_bytes() - before < 1 * MiB);

    for (int wave = 0; wave < 5; wave++) {
        allocate(Count / 8, 32);
        release(Count / 8, 1);
    }
    long faults = page_faults();
    for (int wave = 0; wave < 10; wave++) {
        allocate(Count / 8, 32);
        release(Count / 8, 1);
    }
    long faults_of_one_wave = Count / 8 * 32 / getpagesize();
    CHECK(page_faults() - faults < 2 * faults_of_one_wave);

    // Pages that one size has left serve another, and scattered frees empty them too.
    malloc_trim(0);
    allocate(Count / 4, 112);
    CHECK(resident_bytes() - before < Count / 4 * 114);
    release(Count / 4, 7919);
    CHECK(resident_bytes() - before < 8 * MiB);
}
