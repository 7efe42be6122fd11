// When a mapping lies where the buckets would grow, it is left alone and small blocks still come.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <malloc/malloc.h>
#include <stdint.h>
#include <sys/mman.h>

#include "resident.h"

enum {
    Count = 200000
};

static char *blocks[Count];

int main(void) {
    char *wanted = (char *)((uintptr_t)malloc(16) / MiB * MiB + 4 * MiB);
    char *obstacle = mmap(wanted, MiB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK_EQUAL(obstacle, wanted);

    for (int index = 0; index < Count; index++) {
        blocks[index] = calloc(1, 64);
        CHECK_EQUAL(malloc_size(blocks[index]), 64);
        CHECK(blocks[index] < obstacle || blocks[index] >= obstacle + MiB);
    }
    CHECK_EQUAL(malloc_size(obstacle), 0);
    for (int index = 0; index < Count; index++) {
        free(realloc(blocks[index], 100));
    }
}
