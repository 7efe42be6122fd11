// Threads and fork.

#include "bench.h"

#include <sys/wait.h>
#include <unistd.h>

static void use_an_object(void) {
    POOL_BEGIN
    KEEP([[NSObject new] autorelease]);
    POOL_END
}

BENCH("start a thread that uses an object") {
    TIMED {
        bench_on_two_threads(use_an_object);
    }
}

BENCH("fork a child that uses an object") {
    TIMED {
        if (fork() == 0) {
            use_an_object();
            _exit(0);
        }
        int status;
        EXPECT(wait(&status) > 0 && status == 0);
    }
}

BENCH("@synchronized on a new object") {
    TIMED {
        id object = [NSObject new];
        @synchronized(object) {
            KEEP(step);
        }
        [object release];
    }
}

BENCH("retain %ld times, then release", .sizes = {1000}) {
    id object = [NSObject new];
    TIMED_PER(size) {
        for (long count = 0; count < size; count++) {
            KEEP([object retain]);
        }
        for (long count = 0; count < size; count++) {
            [object release];
        }
    }
}
