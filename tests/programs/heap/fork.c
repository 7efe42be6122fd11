// The child of a process whose threads are busy allocating has a working heap.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "check.h"

enum {
    Count = 20000
};

static atomic_bool is_done;

/// Allocates more than a thread keeps, so that it takes the shared locks.
static void churn(void) {
    size_t **blocks = malloc(Count * sizeof *blocks);
    for (size_t index = 0; index < Count; index++) {
        blocks[index] = malloc(index % 100 ? 240 : 16 + index);
        *blocks[index] = index;
    }
    for (size_t index = 0; index < Count; index++) {
        CHECK_EQUAL(*blocks[index], index);
        free(blocks[index]);
    }
    free(blocks);
}

static void *keep_churning(void *nothing) {
    do {
        churn();
    } while (!is_done);
    return nothing;
}

static void churn_small_blocks(void) {
    void *blocks[1000];
    for (int index = 0; index < 1000; index++) {
        blocks[index] = malloc(256);
    }
    for (int index = 0; index < 1000; index++) {
        free(blocks[index]);
    }
}

/// Handlers that are older than the heap's run while it holds its locks.
static void register_early_handlers(void) {
    pthread_atfork(churn_small_blocks, churn_small_blocks, churn_small_blocks);
}

__attribute__((used, section(".preinit_array"))) static void (*early)(void) = register_early_handlers;

int main(void) {
    pthread_t threads[3];
    for (int index = 0; index < 3; index++) {
        CHECK_EQUAL(pthread_create(&threads[index], NULL, keep_churning, NULL), 0);
    }
    for (int round = 0; round < 50; round++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            is_done = 1;
            CHECK_EQUAL(pthread_create(&threads[0], NULL, keep_churning, NULL), 0);
            churn();
            pthread_join(threads[0], NULL);
            _exit(0);
        }
        int status;
        CHECK_EQUAL(waitpid(child, &status, 0), child);
        CHECK_EQUAL(status, 0);
    }
    is_done = 1;
    for (int index = 0; index < 3; index++) {
        pthread_join(threads[index], NULL);
    }
}
