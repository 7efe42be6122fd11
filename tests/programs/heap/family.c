// All of glibc's malloc family shares the one heap, and fails as documented.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <errno.h>
#include <malloc.h>
#include <malloc/malloc.h>
#include <stdint.h>

#include "check.h"

#define CHECK_FAILS(code, call)                                                                              \
    do {                                                                                                     \
        errno = 0;                                                                                           \
        CHECK(!(call));                                                                                      \
        CHECK_EQUAL(errno, code);                                                                            \
    } while (0)

static void check_and_free(void *block, size_t alignment, size_t size) {
    CHECK_EQUAL((uintptr_t)block % alignment, 0);
    CHECK(malloc_size(block) >= size);
    CHECK_EQUAL(malloc_usable_size(block), malloc_size(block));
    memset(block, 1, malloc_size(block));
    errno = EDOM;
    free(block);
    CHECK_EQUAL(errno, EDOM);
}

int main(void) {
    for (size_t alignment = 8; alignment <= 1 << 23; alignment *= 2) {
        for (size_t size = 1; size < 3000; size = size * 3 + 1) {
            void *block;
            CHECK_EQUAL(posix_memalign(&block, alignment, size), 0);
            check_and_free(block, alignment, size);
            check_and_free(aligned_alloc(alignment, size), alignment, size);
            check_and_free(memalign(alignment - 1, size), alignment, size);
        }
    }
    size_t page = (size_t)getpagesize();
    check_and_free(valloc(1), page, 1);
    check_and_free(pvalloc(page + 1), page, 2 * page);
    check_and_free(reallocarray(NULL, 7, 3), 16, 21);
    check_and_free(realloc(malloc(1000), 0), 16, 16);

    char *text = strdup("kept");
    for (size_t size = 5; size < 1 << 24; size *= 2) {
        text = realloc(text, size);
        CHECK_STRING(text, "kept");
    }
    CHECK_FAILS(ENOMEM, realloc(text, SIZE_MAX - 3));
    text = realloc(text, 21);
    CHECK_EQUAL(malloc_size(text), 32);
    CHECK_FAILS(ENOMEM, reallocarray(text, SIZE_MAX / 2 + 2, 2));
    CHECK_STRING(text, "kept");

    CHECK_FAILS(ENOMEM, malloc(SIZE_MAX));
    CHECK_FAILS(ENOMEM, malloc(SIZE_MAX / 4));
    CHECK_FAILS(ENOMEM, calloc(SIZE_MAX / 2 + 2, 2));
    CHECK_FAILS(ENOMEM, pvalloc(SIZE_MAX));
    size_t crooked = 24;
    CHECK_FAILS(EINVAL, aligned_alloc(crooked, 48));
    void *untouched = NULL;
    CHECK_EQUAL(posix_memalign(&untouched, crooked, 48), EINVAL);
    CHECK_EQUAL(posix_memalign(&untouched, 64, SIZE_MAX), ENOMEM);
    CHECK(!untouched);
    CHECK_EQUAL(malloc_usable_size(NULL), 0);
    free(NULL);
}
