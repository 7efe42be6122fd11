// A forked child can use the runtime, whatever other threads were doing.

#import <objc/NSObject.h>
#import <objc/objc-sync.h>
#import <objc/runtime.h>
#import <stdatomic.h>
#import "child.h"
#import "parallel.h"

@interface Shared : NSObject
@property id value;
@end
@implementation Shared
@end

@interface Inheriting : NSObject
@end
@implementation Inheriting
@end

@interface Initializing : NSObject
@end
@implementation Initializing
+ (void)initialize {
    fputs("initialized", stderr);
}
@end

static void useEveryLock(Shared *shared, int serial) {
    @autoreleasepool {
        __weak id weak = shared;
        shared.value = [NSObject new];
        objc_setAssociatedObject(weak, "key", shared.value, OBJC_ASSOCIATION_RETAIN);
        @synchronized(shared) {
            free(malloc(100));
        }
        char name[30];
        snprintf(name, sizeof name, "Made%d", serial);
        sel_registerName(name);
        Class cls = objc_allocateClassPair([Shared class], name, 0);
        objc_registerClassPair(cls);
        (void)[cls new];
        objc_disposeClassPair(cls);
        imp_removeBlock(imp_implementationWithBlock(^{
        }));
    }
}

static void checkSingleThreadedParentHasNoLimits(void) {
    CHECK_SAYS("^initialized$", [Initializing class]);
}

static void checkUnderLoad(void) {
    static atomic_bool done;
    Shared *shared = [Shared new];
    inParallel(3, ^(int index) {
        if (index == 0) {
            for (int i = 0; i < 30; i++) {
                CHECK_SAYS("^$", useEveryLock(shared, index));
            }
            done = true;
        }
        while (!done) {
            useEveryLock(shared, index);
        }
    });
}

static void checkInitializeAfterAMultithreadedFork(void) {
    onAnotherThread(^{
        CHECK_SAYS("^$", [Inheriting class]);
        CHECK_ABORTS("\\+\\[Initializing initialize\\] may have been in progress in another thread when "
                     "fork\\(\\) was called",
                     [Initializing class]);
    });
}

static void checkSynchronizedLocksAreDiscarded(void) {
    id object = [NSObject new];
    @synchronized(object) {
        onAnotherThread(^{
            CHECK_SAYS("^$", objc_sync_enter(object));
        });
    }
}

int main(void) {
    checkSingleThreadedParentHasNoLimits();
    checkUnderLoad();
    checkInitializeAfterAMultithreadedFork();
    checkSynchronizedLocksAreDiscarded();
}
