// The function forms, from C, and `dispatch_main`. The expected values are from Apple's documentation.

#include <dispatch/dispatch.h>
#include <stdlib.h>

#include "events.h"

static void say(void *word) {
    note("%s", (char *)word);
}

static void sayIndex(void *word, size_t index) {
    note("%s%zu", (char *)word, index);
}

static void visitMainQueue(void *word) {
    dispatch_sync_f(dispatch_get_main_queue(), word, say);
}

static void finish(void *queue) {
    dispatch_assert_queue(dispatch_get_main_queue());
    dispatch_release(queue);
    CHECK_EVENTS("once async barrier sync awaited apply0 apply1 main");
    exit(0);
}

int main(void) {
    static dispatch_once_t once;
    dispatch_once_f(&once, "once", say);
    dispatch_once_f(&once, "twice", say);

    dispatch_queue_t queue = dispatch_queue_create("plain", DISPATCH_QUEUE_SERIAL);
    dispatch_retain(queue);
    dispatch_release(queue);
    dispatch_async_f(queue, "async", say);
    dispatch_barrier_async_f(queue, "barrier", say);
    dispatch_sync_f(queue, "sync", say);
    dispatch_async_and_wait_f(queue, "awaited", say);
    dispatch_apply_f(2, queue, "apply", sayIndex);

    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async_f(group, queue, "main", visitMainQueue);
    dispatch_group_notify_f(group, dispatch_get_main_queue(), queue, finish);
    dispatch_release(group);
    dispatch_main();
}
