// With MallocNanoZone=0, blocks come from glibc, and their sizes are still a Mac's.
// env: MallocNanoZone=0
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <malloc.h>
#include <malloc/malloc.h>

#include "check.h"

static _Alignas(16) char a_static[64];

int main(void) {
    size_t before = mallinfo2().uordblks;
    for (int index = 0; index < 1000; index++) {
        CHECK(malloc(16));
    }
    CHECK(mallinfo2().uordblks - before >= 1000 * 16);

    char *block = calloc(1, 21);
    CHECK_EQUAL(malloc_size(block), 32);
    block = realloc(block, 130);
    CHECK_EQUAL(malloc_size(block), 144);
    free(block);

    _Alignas(16) char a_local[64] = {0};
    CHECK_EQUAL(malloc_size(a_local), 0);
    CHECK_EQUAL(malloc_size(a_static), 0);
    CHECK_EQUAL(malloc_size(NULL), 0);
}
