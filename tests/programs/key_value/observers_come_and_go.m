// Observers are added and removed while other threads change the value, and the object that has it.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <pthread.h>
#include <stdatomic.h>

#include "check.h"

enum {
    Rounds = 5000
};

@interface Node : NSObject
@property long value;
@property Node *next;
@end

@implementation Node
@end

@interface Counter : NSObject {
  @public
    atomic_long heard;
}
@end

@implementation Counter
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    CHECK(change[NSKeyValueChangeNewKey]);
    heard++;
}
@end

static Node *shared;

static void *change(void *unused) {
    for (long round = 0; round < Rounds; round++) {
        @autoreleasepool {
            shared.value = round;
            shared.next = [Node new];
            shared.next.value = round;
        }
    }
    return NULL;
}

static void *come_and_go(void *path) {
    for (long round = 0; round < Rounds; round++) {
        @autoreleasepool {
            Counter *counter = [Counter new];
            [shared addObserver:counter forKeyPath:@((char *)path) options:NSKeyValueObservingOptionNew
                        context:NULL];
            [shared removeObserver:counter forKeyPath:@((char *)path)];
        }
    }
    return NULL;
}

int main(void) {
    shared = [Node new];
    Counter *steady = [Counter new];
    [shared addObserver:steady forKeyPath:@"value" options:NSKeyValueObservingOptionNew context:NULL];

    pthread_t threads[4];
    pthread_create(&threads[0], NULL, change, NULL);
    pthread_create(&threads[1], NULL, change, NULL);
    pthread_create(&threads[2], NULL, come_and_go, "value");
    pthread_create(&threads[3], NULL, come_and_go, "next.value");
    for (int index = 0; index < 4; index++) {
        pthread_join(threads[index], NULL);
    }

    CHECK_EQUAL((long)steady->heard, 2L * Rounds);
    [shared removeObserver:steady forKeyPath:@"value"];
    CHECK_STRING(object_getClassName(shared), "Node");
}
