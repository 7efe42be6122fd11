// Locks and conditions. The expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "waiting.h"

static void excludes(id<NSLocking> lock) {
    __block int total = 0;
    dispatch_apply(50000, DISPATCH_APPLY_AUTO, ^(__unused size_t index) {
        [lock lock];
        total++;
        [lock unlock];
    });
    CHECK_EQUAL(total, 50000);
}

static void locksTimeOut(void) {
    NSLock *lock = [NSLock new];
    lock.name = @"mine";
    CHECK_OBJECTS(lock.name, @"mine");
    CHECK([lock lockBeforeDate:fromNow(-1)]);
    CHECK(![lock tryLock] && ![lock lockBeforeDate:fromNow(0.002)]);
    [NSThread detachNewThreadWithBlock:^{
        [lock unlock];
    }];
    CHECK([lock lockBeforeDate:fromNow(6e10)]);
    [lock unlock];
}

static void recursiveLocksCount(void) {
    NSRecursiveLock *lock = [NSRecursiveLock new];
    [lock lock];
    CHECK([lock tryLock]);
    [lock unlock];
    onNewThread(^{
        CHECK(![lock tryLock] && ![lock lockBeforeDate:fromNow(0.002)]);
    });
    [lock unlock];
    onNewThread(^{
        CHECK([lock tryLock]);
        [lock unlock];
    });
}

static void conditionsLoseNoSignal(void) {
    enum {
        Consumers = 4,
        Each = 2000
    };
    NSCondition *condition = [NSCondition new];
    [condition lock];
    CHECK(![condition waitUntilDate:fromNow(0.002)]);
    [condition unlock];

    __block int stock = 0;
    dispatch_group_t group = dispatch_group_create();
    for (int consumer = 0; consumer < Consumers; consumer++) {
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            for (int taken = 0; taken < Each; taken++) {
                [condition lock];
                while (stock == 0) {
                    [condition wait];
                }
                stock--;
                [condition unlock];
            }
        });
    }
    for (int made = 0; made < Consumers * Each; made++) {
        [condition lock];
        stock++;
        [condition signal];
        [condition unlock];
    }
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(stock, 0);
}

static void conditionLocksTakeTurns(void) {
    NSConditionLock *lock = [[NSConditionLock alloc] initWithCondition:-1];
    __block int next = 0;
    for (int turn = 9; turn >= 0; turn--) {
        [NSThread detachNewThreadWithBlock:^{
            [lock lockWhenCondition:turn];
            CHECK_EQUAL(next++, turn);
            [lock unlockWithCondition:turn + 1];
        }];
    }
    CHECK(![lock tryLockWhenCondition:0] && ![lock lockWhenCondition:10 beforeDate:fromNow(0.002)]);
    CHECK([lock tryLock] && ![lock tryLock]);
    [lock unlockWithCondition:0];
    [lock lockWhenCondition:10];
    CHECK(next == 10 && lock.condition == 10);
    [lock unlock];
}

int main(void) {
    for (Class kind in @[ NSLock.class, NSRecursiveLock.class, NSCondition.class, NSConditionLock.class ]) {
        excludes([kind new]);
    }
    locksTimeOut();
    recursiveLocksCount();
    conditionsLoseNoSignal();
    conditionLocksTakeTurns();
}
