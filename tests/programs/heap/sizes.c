// Blocks come in every multiple of 16 up to 256, and only a live block has a size.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <malloc/malloc.h>
#include <stdint.h>
#include <sys/mman.h>

#include "check.h"

static _Alignas(16) char a_static[64];

int main(void) {
    for (size_t size = 0; size <= 300000; size += size < 1100 ? 1 : 997) {
        char *block = calloc(1, size);
        size_t usable = malloc_size(block);
        CHECK_EQUAL((uintptr_t)block % 16, 0);
        CHECK_EQUAL(usable, malloc_good_size(size));
        CHECK(usable >= size && usable % 16 == 0);
        if (size <= 256) {
            CHECK_EQUAL(usable, size ? (size + 15) / 16 * 16 : 16);
            CHECK_EQUAL(malloc_size(block + 8), 0);
        }
        for (size_t index = 0; index < usable; index++) {
            CHECK_EQUAL(block[index], 0);
        }
        memset(block, 0xff, usable);
        free(block);
        CHECK_EQUAL(malloc_size(block), 0);
    }

    char *from_libc = strdup("twenty-one characters");
    CHECK_EQUAL(malloc_size(from_libc), 32);
    CHECK_EQUAL(malloc_size(from_libc + 16), 0);

    _Alignas(16) char a_local[64] = {0};
    CHECK((uintptr_t)from_libc < (uintptr_t)a_local);
    CHECK_EQUAL(malloc_size(a_local), 0);
    CHECK_EQUAL(malloc_size(a_static), 0);
    CHECK_EQUAL(malloc_size("a constant"), 0);
    CHECK_EQUAL(malloc_size(mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), 0);
    CHECK_EQUAL(malloc_size(NULL), 0);
    for (int bit = 0; bit < 64; bit++) {
        CHECK_EQUAL(malloc_size((void *)((uintptr_t)1 << bit)), 0);
    }
}
