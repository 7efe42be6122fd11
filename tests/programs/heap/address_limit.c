// Under `ulimit -v` the heap starts, uses most of what is allowed, fails cleanly and recovers.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <errno.h>
#include <malloc/malloc.h>
#include <sys/resource.h>

#include "resident.h"

static void use_all(size_t limit) {
    void **newest = NULL;
    size_t total = 0;
    for (void **block; (block = malloc(144)); newest = block) {
        CHECK(malloc_size(block) >= 144 && malloc_size(block) % 16 == 0);
        *block = newest;
        total += 144;
    }
    CHECK_EQUAL(errno, ENOMEM);
    CHECK(total > limit / 2);
    while (newest) {
        void **older = *newest;
        free(newest);
        newest = older;
    }
}

int main(int count, char **arguments) {
    const size_t limit = 100 * MiB;
    if (count == 1) {
        CHECK_EQUAL(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}), 0);
        execl("/proc/self/exe", arguments[0], "limited", NULL);
        CHECK_FAIL("cannot start again");
    }
    CHECK_EQUAL(malloc_size(malloc(130)), 144);
    CHECK(malloc(1 * MiB));
    CHECK(!malloc(limit));
    use_all(limit);
    use_all(limit);
}
