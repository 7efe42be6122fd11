// Notifications. The expected values are from Apple's documentation, known output of a Mac, and a list as a
// model. flags: -fobjc-arc-exceptions

#import <Foundation/Foundation.h>
#include <stdatomic.h>

#include "resident.h"
#include "tracked.h"
#include "waiting.h"

static NSNotificationCenter *center;

@implementation Tracked (Hearing)

- (void)hear:(__unused NSNotification *)notification {
    note("%s", self.name);
}

@end

static id observe(NSString *name, id sender, void (^block)(NSNotification *)) {
    return [center addObserverForName:name object:sender queue:nil usingBlock:block];
}

static void notificationsAreValues(void) {
    NSNotification *notification = [NSNotification notificationWithName:@"name" object:@"sender"];
    CHECK_OBJECTS(notification.description,
                  [NSString stringWithFormat:@"NSConcreteNotification %p {name = name; object = sender}",
                                             notification]);
    CHECK_OBJECTS(notification, [[NSNotification alloc] initWithName:@"name" object:@"sender" userInfo:nil]);
    CHECK(![notification isEqual:[NSNotification notificationWithName:@"name" object:nil]]);
    CHECK_THROWS(NSInvalidArgumentException, [center postNotification:nil]);
    id token = observe(@"名前", nil, ^(NSNotification *heard) {
        note("%s", [heard.userInfo[@"key"] UTF8String]);
    });
    [center postNotificationName:[NSString stringWithUTF8String:"名前"] object:nil
                        userInfo:@{@"key" : @"value"}];
    CHECK_EVENTS("value");
    [center removeObserver:token];
}

static void observersAndSendersAreWeak(void) {
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE Tracked *observer = newTracked("observer");
        [center addObserver:observer selector:@selector(hear:) name:@"name" object:nil];
        [center postNotificationName:@"name" object:nil];
    }
    [center postNotificationName:@"name" object:nil];
    CHECK_EVENTS("observer ~observer");

    // The next object of its size takes a dead sender's address.
    observe(nil, [NSObject new], ^(__unused NSNotification *notification) {
        note("mistaken");
    });
    [center postNotificationName:@"name" object:[NSObject new]];
    CHECK_EVENTS("");

    long before = resident_bytes();
    for (int index = 0; index < 100000; index++) {
        [center addObserver:[Tracked new] selector:@selector(hear:) name:@"never posted" object:nil];
    }
    CHECK(__has_feature(address_sanitizer) || resident_bytes() - before < 2 * MiB);
}

static void observersMayChangeOrThrow(void) {
    __block id second, third;
    id first = observe(@"name", nil, ^(__unused NSNotification *notification) {
        [center removeObserver:second];
        third = third ?: observe(@"name", nil, ^(__unused NSNotification *notification) {
            [NSException raise:@"Oops" format:@"thrown"];
        });
        note("first");
    });
    second = observe(@"name", nil, ^(__unused NSNotification *notification) {
        note("second");
    });
    [center postNotificationName:@"name" object:nil];
    CHECK_THROWS(@"Oops", [center postNotificationName:@"name" object:nil]);
    CHECK_EVENTS("first first");
    [center removeObserver:first];
    [center removeObserver:third];
    second = third = nil;
}

static void matchesAListModel(void) {
    enum {
        Steps = 3000
    };
    static struct {
        int observer, name, sender;
        bool isRemoved;
    } model[Steps];
    NSString *names[] = {nil, @"a", @"a name too long for a tagged pointer"};
    id senders[] = {nil, [NSObject new], [NSObject new]};
    Tracked *observers[] = {newTracked("0"), newTracked("1"), newTracked("2")};
    unsigned seed = 3;
    for (int count = 0, step = 0; step < Steps; step++) {
        int action = rand_r(&seed) % 4, observer = rand_r(&seed) % 3, name = rand_r(&seed) % 3,
            sender = rand_r(&seed) % 3;
        if (action < 2) {
            [center addObserver:observers[observer] selector:@selector(hear:) name:names[name]
                         object:senders[sender]];
            model[count++] = (typeof(*model)){observer, name, sender, false};
        } else if (action == 2) {
            [center removeObserver:observers[observer] name:names[name] object:senders[sender]];
            for (typeof(*model) *entry = model; entry < model + count; entry++) {
                entry->isRemoved |= entry->observer == observer && (!name || entry->name == name) &&
                                    (!sender || entry->sender == sender);
            }
        } else if (name) {
            for (typeof(*model) *entry = model; entry < model + count; entry++) {
                if (!entry->isRemoved && (!entry->name || entry->name == name) &&
                    (!entry->sender || entry->sender == sender)) {
                    note("%d", entry->observer);
                }
            }
            char expected[sizeof events];
            strcpy(expected, events);
            events[0] = 0;
            [center postNotificationName:names[name] object:senders[sender]];
            CHECK_EVENTS(expected);
        }
    }
    for (int index = 0; index < 3; index++) {
        [center removeObserver:observers[index]];
        observers[index].name = NULL;
    }
}

static void aPostWaitsForTheQueue(void) {
    id token = [center addObserverForName:@"name" object:nil queue:NSOperationQueue.mainQueue
                               usingBlock:^(__unused NSNotification *notification) {
                                   note(NSThread.isMainThread ? "main" : "other");
                               }];
    [center postNotificationName:@"name" object:nil];
    onNewThread(^{
        [center postNotificationName:@"name" object:nil];
        note("posted");
    });
    CHECK_EVENTS("main main posted");
    [center removeObserver:token];
}

static void observersComeAndGoWhileOthersPost(void) {
    static atomic_int heard;
    id token = observe(@"busy", nil, ^(__unused NSNotification *notification) {
        heard++;
    });
    dispatch_apply(20000, DISPATCH_APPLY_AUTO, ^(size_t index) {
        NSObject *passer = [NSObject new];
        [center addObserver:passer selector:@selector(isEqual:) name:@"busy" object:nil];
        [center postNotificationName:@"busy" object:passer];
        if (index % 2) {
            [center removeObserver:passer];
        }
    });
    CHECK(heard == 20000);
    [center removeObserver:token];
}

static void queuesMergeAndWait(void) {
    id token = observe(nil, nil, ^(NSNotification *notification) {
        note("%s", notification.name.UTF8String);
    });
    NSNotificationQueue *queue = [[NSNotificationQueue alloc] initWithNotificationCenter:center];
    void (^enqueue)(NSString *, NSPostingStyle) = ^(NSString *name, NSPostingStyle style) {
        [queue enqueueNotification:[NSNotification notificationWithName:name object:nil] postingStyle:style];
    };
    enqueue(@"idle", NSPostWhenIdle);
    enqueue(@"soon", NSPostASAP);
    enqueue(@"soon", NSPostASAP);
    enqueue(@"withdrawn", NSPostASAP);
    enqueue(@"now", NSPostNow);
    [queue dequeueNotificationsMatching:[NSNotification notificationWithName:@"withdrawn" object:queue]
                           coalesceMask:NSNotificationCoalescingOnName];
    CHECK_EVENTS("now");
    [NSRunLoop.currentRunLoop run];
    CHECK_EVENTS("soon idle");
    CHECK(NSNotificationQueue.defaultQueue == NSNotificationQueue.defaultQueue);
    [center removeObserver:token];
}

int main(void) {
    @autoreleasepool {
        center = [NSNotificationCenter new];
        notificationsAreValues();
        observersAndSendersAreWeak();
        observersMayChangeOrThrow();
        matchesAListModel();
        aPostWaitsForTheQueue();
        observersComeAndGoWhileOthersPost();
        onNewThread(^{
            queuesMergeAndWait();
        });
    }
}
