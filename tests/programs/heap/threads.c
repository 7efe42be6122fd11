// What other threads free, and what finished threads held, is used again.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <pthread.h>
#include <stdlib.h>

#include "resident.h"

enum {
    Count = 4096,
    Rounds = 300
};

static size_t *blocks[Count];
static pthread_barrier_t turn;
static pthread_key_t late_key;

static void fill(void) {
    for (size_t index = 0; index < Count; index++) {
        blocks[index] = malloc(16 + index % 40 * 8);
        *blocks[index] = index;
    }
}

static void drain(void) {
    for (size_t index = 0; index < Count; index++) {
        CHECK_EQUAL(*blocks[index], index);
        free(blocks[index]);
    }
}

static void *consume(void *nothing) {
    for (int round = 0; round < Rounds; round++) {
        pthread_barrier_wait(&turn);
        drain();
        pthread_barrier_wait(&turn);
    }
    return nothing;
}

/// Runs after the heap's own destructor, whose key is older.
static void allocate_while_exiting(void *value) {
    (void)value;
    fill();
    drain();
}

static void *live_briefly(void *nothing) {
    pthread_setspecific(late_key, "set");
    fill();
    drain();
    return nothing;
}

int main(void) {
    long before = resident_bytes();
    pthread_t thread;

    pthread_barrier_init(&turn, NULL, 2);
    CHECK_EQUAL(pthread_create(&thread, NULL, consume, NULL), 0);
    for (int round = 0; round < Rounds; round++) {
        fill();
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
    }
    CHECK(resident_bytes() - before < 8 * MiB);
    pthread_join(thread, NULL);

    pthread_key_create(&late_key, allocate_while_exiting);
    for (int round = 0; round < Rounds; round++) {
        CHECK_EQUAL(pthread_create(&thread, NULL, live_briefly, NULL), 0);
        pthread_join(thread, NULL);
    }
    CHECK(resident_bytes() - before < 8 * MiB);
}
