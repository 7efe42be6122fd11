// While one thread runs +initialize, all others wait for it.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdatomic.h>
#import "parallel.h"

enum {
    ClassCount = 300
};

@interface Racer : NSObject
@end
@implementation Racer
+ (void)initialize {
    [self isReady]; // This must not let others in through the cache.
    sched_yield();
    class_setVersion(self, class_getVersion(self) + 1);
}
+ (BOOL)isReady {
    return class_getVersion(self) == 1;
}
@end

static void checkEachRunsOnceAndFirst(void) {
    static __unsafe_unretained Class classes[ClassCount];
    for (int i = 0; i < ClassCount; i++) {
        char name[20];
        snprintf(name, sizeof name, "Racer%d", i);
        classes[i] = objc_allocateClassPair(i % 3 ? classes[i - 1] : objc_getClass("Racer"), name, 0);
        objc_registerClassPair(classes[i]);
    }
    inParallel(6, ^(int index) {
        for (int i = 0; i < ClassCount; i++) {
            CHECK([classes[i - i % 3 + (i + index) % 3] isReady]);
        }
    });
}

static atomic_bool childIsInitialized, parentIsDone;

@interface Parent : NSObject
@end
@interface Child : Parent
@end
@implementation Parent
+ (void)initialize {
    [Child new];
    childIsInitialized = true;
    usleep(20000);
    parentIsDone = true;
}
@end
@implementation Child
+ (void)initialize {
}
@end

static void checkSubclassWaitsForItsSuperclass(void) {
    inParallel(2, ^(int index) {
        if (index == 0) {
            [Parent class];
        } else {
            WAIT_UNTIL(childIsInitialized);
            (void)[Child alloc];
            CHECK(parentIsDone);
        }
    });
}

static atomic_int started;

@interface Left : NSObject
@end
@implementation Left
+ (void)initialize {
    started++;
    WAIT_UNTIL(started == 2);
}
@end

@interface Right : NSObject
@end
@implementation Right
+ (void)initialize {
    started++;
    WAIT_UNTIL(started == 2);
}
@end

static void checkUnrelatedClassesRunTogether(void) {
    inParallel(2, ^(int index) {
        CHECK(index ? [Left class] : [Right class]);
    });
}

int main(void) {
    checkEachRunsOnceAndFirst();
    checkSubclassWaitsForItsSuperclass();
    checkUnrelatedClassesRunTogether();
}
