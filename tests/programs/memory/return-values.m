// An object returned from ARC code to ARC code skips the pool, and any other caller finds it there.

#import <objc/objc-internal.h>
#import "parallel.h"
#import "tracked.h"

__attribute__((noinline)) static Tracked *make(const char *name) {
    return newTracked(name);
}

// What code without ARC does.
static void *(*volatile makeUnclaimed)(const char *) = (void *)make;
static void *(*volatile claim)(void *) = (void *)objc_retainAutoreleasedReturnValue;
static void (*volatile release)(void *) = (void *)objc_release;

static void checkClaimedResultSkipsThePool(void) {
    @autoreleasepool {
        for (int i = 0; i < 2; i++) {
            CHECK(make("direct").name);
            CHECK_EVENTS("~direct");
            make("ignored");
            CHECK_EVENTS("~ignored");
        }
    }
}

static void checkUnclaimedResultsGoToTheirOwnPool(void) {
    @autoreleasepool {
        makeUnclaimed("a");
        makeUnclaimed("b");
        @autoreleasepool {
            makeUnclaimed("c");
        }
        CHECK_EVENTS("~c");
        makeUnclaimed("d");
        __autoreleasing __unused id pooled = newTracked("e");
    }
    CHECK_EVENTS("~e ~d ~b ~a");
}

static void checkLateClaimIsARetain(void) {
    @autoreleasepool {
        void *object = makeUnclaimed("object");
        note("later");
        release(claim(object));
        CHECK_EVENTS("later");
    }
    CHECK_EVENTS("~object");
}

static void checkUnclaimedAtThreadExit(void) {
    onAnotherThread(^{
        makeUnclaimed("object");
    });
    CHECK_EVENTS("~object");
}

static void checkOtherEntryPoints(void) {
    void *(*volatile retainAndReturn)(void *) = (void *)objc_retainAutoreleaseReturnValue;
    void *(*volatile claimOwned)(void *) = (void *)objc_claimAutoreleasedReturnValue;
    void *(*volatile claimUnowned)(void *) = (void *)objc_unsafeClaimAutoreleasedReturnValue;
    @autoreleasepool {
        void *object = (__bridge_retained void *)newTracked("object");
        release(claimOwned(retainAndReturn(object)));
        CHECK_EQUAL(claimUnowned(retainAndReturn(object)), object);
        release(object);
    }
    CHECK_EVENTS("~object");
}

@interface Counting : NSObject
@end
@implementation Counting
+ (void)initialize {
    note("initialize");
    for (const char **name = (const char *[]){"retain", "autorelease", NULL}; *name; name++) {
        SEL selector = sel_registerName(*name);
        void *(*original)(void *, SEL) = (void *)class_getMethodImplementation(self, selector);
        IMP spy = imp_implementationWithBlock(^(void *object) {
            note("%s", sel_getName(selector));
            return original(object, selector);
        });
        class_addMethod(self, selector, spy, "@@:");
    }
}
@end

static Counting *kept;

__attribute__((noinline)) static Counting *makeCounting(void) {
    return class_createInstance(objc_getClass("Counting"), 0);
}

__attribute__((noinline)) static Counting *getKept(void) {
    return kept;
}

static void checkOwnCountingSeesOnlyWhatIsNeeded(void) {
    void *(*volatile makeWithoutClaim)(void) = (void *)makeCounting;
    @autoreleasepool {
        makeWithoutClaim();
        CHECK_EVENTS("initialize autorelease");
        kept = makeCounting();
        CHECK_EVENTS("");
        static Counting *volatile other;
        other = getKept();
        CHECK_EVENTS("retain");
    }
}

// Code without ARC ends in a tail call of one of these, so that it returns straight to its caller.
static void checkTailCalledAutorelease(void) {
    id (*volatile autorelease)(void *) = (void *)objc_autorelease;
    id (*volatile loadWeak)(__weak id *) = (void *)objc_loadWeak;
    static id volatile result;
    static __weak id weak;
    @autoreleasepool {
        result = autorelease((__bridge_retained void *)newTracked("object"));
        weak = result;
        result = loadWeak(&weak);
        result = nil;
        CHECK_EVENTS("~object");
    }
}

int main(void) {
    checkClaimedResultSkipsThePool();
    checkUnclaimedResultsGoToTheirOwnPool();
    checkLateClaimIsARetain();
    checkUnclaimedAtThreadExit();
    checkOtherEntryPoints();
    checkOwnCountingSeesOnlyWhatIsNeeded();
    checkTailCalledAutorelease();
}
