// Groups, semaphores, cancellable blocks, delays and sources. The expected values are from Apple's
// documentation.

#import <Foundation/Foundation.h>
#include <sched.h>

#include "child.h"
#include "tracked.h"

static dispatch_queue_t queue;
static dispatch_semaphore_t done;

static dispatch_time_t inMilliseconds(int count) {
    return dispatch_time(DISPATCH_TIME_NOW, count * NSEC_PER_MSEC);
}

static void finish(void) {
    dispatch_semaphore_signal(done);
}

static void awaitFinish(void) {
    CHECK_EQUAL(dispatch_semaphore_wait(done, inMilliseconds(60000)), 0);
}

static void timesSaturate(void) {
    CHECK_EQUAL(dispatch_time(DISPATCH_TIME_FOREVER, -5), DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(dispatch_time(DISPATCH_TIME_NOW, INT64_MAX), DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(dispatch_time(100, -200), 1);
    CHECK_EQUAL(dispatch_walltime(&(struct timespec){2, 0}, 5), (dispatch_time_t)-2000000005);
    CHECK(dispatch_benchmark(3, ^{
              usleep(1000);
          }) >= NSEC_PER_MSEC);
}

static void semaphoresCountAndTimeOut(void) {
    CHECK(!dispatch_semaphore_create(-1));
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(1);
    CHECK_EQUAL(dispatch_semaphore_wait(semaphore, DISPATCH_TIME_NOW), 0);
    dispatch_time_t deadline = inMilliseconds(10);
    CHECK_EQUAL(dispatch_semaphore_wait(semaphore, deadline), 49);
    CHECK(inMilliseconds(0) >= deadline);
    CHECK(dispatch_semaphore_wait(semaphore, dispatch_walltime(NULL, NSEC_PER_MSEC)));
    CHECK_EQUAL(dispatch_semaphore_signal(semaphore), 0);

    __block int total = 0;
    dispatch_apply(20000, DISPATCH_APPLY_AUTO, ^(size_t index) {
        while (dispatch_semaphore_wait(semaphore, index % 2 ? DISPATCH_TIME_FOREVER : DISPATCH_TIME_NOW)) {
            sched_yield();
        }
        total++;
        dispatch_semaphore_signal(semaphore);
    });
    CHECK_EQUAL(total, 20000);
}

static void groupsWaitAndNotify(void) {
    dispatch_group_t group = dispatch_group_create();
    CHECK_ABORTS("Unbalanced call to dispatch_group_leave", dispatch_group_leave(group));
    dispatch_group_enter(group);
    dispatch_group_notify(group, queue, ^{
        note("notified");
        finish();
    });
    dispatch_group_async(group, queue, ^{
        note("work");
    });
    CHECK(dispatch_group_wait(group, inMilliseconds(5)));
    dispatch_group_leave(group);
    CHECK_EQUAL(dispatch_group_wait(group, DISPATCH_TIME_FOREVER), 0);
    awaitFinish();
    CHECK_EVENTS("work notified");
}

static void onceHoldsOthersBack(void) {
    static dispatch_once_t once;
    static int runs;
    dispatch_group_t group = dispatch_group_create();
    for (int index = 0; index < 8; index++) {
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            dispatch_once(&once, ^{
                usleep(10000);
                runs++;
            });
            CHECK_EQUAL(runs, 1);
        });
    }
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

static void blocksCanBeCancelled(void) {
    dispatch_block_t kept = dispatch_block_create(0, ^{
        note("kept");
    });
    dispatch_block_t cancelled = dispatch_block_create(DISPATCH_BLOCK_BARRIER, ^{
        note("cancelled");
    });
    dispatch_block_cancel(cancelled);
    CHECK(dispatch_block_testcancel(cancelled) && !dispatch_block_testcancel(kept));
    CHECK(dispatch_block_wait(kept, DISPATCH_TIME_NOW));
    dispatch_block_notify(cancelled, queue, ^{
        finish();
    });
    dispatch_async(queue, cancelled);
    dispatch_async(queue, kept);
    CHECK_EQUAL(dispatch_block_wait(kept, DISPATCH_TIME_FOREVER), 0);
    awaitFinish();
    CHECK_EVENTS("kept");
    CHECK_ABORTS("Invalid block object passed to dispatch_block_cancel", dispatch_block_cancel(^{
                                                                         }));
}

static void delaysKeepTheirOrder(void) {
    dispatch_time_t soon = inMilliseconds(10);
    dispatch_after(soon, queue, ^{
        note("first");
    });
    dispatch_after(soon, queue, ^{
        note("second");
    });
    dispatch_after(dispatch_time(soon, 5 * NSEC_PER_MSEC), queue, ^{
        finish();
    });
    dispatch_after(DISPATCH_TIME_FOREVER, queue, ^{
        note("never");
    });
    awaitFinish();
    CHECK(inMilliseconds(0) >= soon);
    CHECK_EVENTS("first second");
}

static void timersRepeatUntilCancelled(void) {
    dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue);
    __block int ticks = 0;
    dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, NSEC_PER_MSEC, 0);
    dispatch_source_set_registration_handler(timer, ^{
        note("registered");
    });
    dispatch_source_set_event_handler(timer, ^{
        CHECK(dispatch_source_get_data(timer) >= (ticks == 0 ? 10 : 1));
        note("%d", ++ticks);
        if (ticks == 3) {
            dispatch_source_cancel(timer);
        }
    });
    dispatch_source_set_cancel_handler(timer, ^{
        finish();
    });
    usleep(10000);
    dispatch_resume(timer);
    awaitFinish();
    CHECK_EVENTS("registered 1 2 3");
    CHECK(dispatch_source_testcancel(timer));
}

static void aReleasedTimerStops(void) {
    @autoreleasepool {
        dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue);
        Tracked *captured = newTracked("handler");
        dispatch_source_set_event_handler(timer, ^{
            note("%s", captured.name);
        });
        dispatch_source_set_timer(timer, inMilliseconds(600000), DISPATCH_TIME_FOREVER, 0);
        dispatch_activate(timer);
    }
    CHECK_EVENTS("~handler");
}

static void dataIsCoalesced(void) {
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, queue);
    __block uintptr_t total = 0;
    dispatch_source_set_event_handler(source, ^{
        total += dispatch_source_get_data(source);
        if (total == 3 * 10000) {
            finish();
        }
    });
    dispatch_activate(source);
    dispatch_apply(10000, DISPATCH_APPLY_AUTO, ^(__unused size_t index) {
        dispatch_source_merge_data(source, 3);
    });
    awaitFinish();
    dispatch_source_cancel(source);
}

int main(void) {
    queue = dispatch_queue_create("events", NULL);
    done = dispatch_semaphore_create(0);
    groupsWaitAndNotify();
    timesSaturate();
    semaphoresCountAndTimeOut();
    onceHoldsOthersBack();
    blocksCanBeCancelled();
    delaysKeepTheirOrder();
    timersRepeatUntilCancelled();
    aReleasedTimerStops();
    dataIsCoalesced();
}
