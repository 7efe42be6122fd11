// The OBJC_DEBUG_ switches warn of doubtful code, or stop at it when set to "fatal".
//
// flags: -fno-objc-arc -Wno-nonnull
// env: OBJC_DEBUG_MISSING_POOLS=YES
// env: OBJC_DEBUG_NIL_SYNC=YES
// env: OBJC_DEBUG_SYNC_ERRORS=Fatal
// env: OBJC_DEBUG_WEAK_ERRORS=halt
// env: OBJC_DEBUG_POOL_ALLOCATION=YES
// env: OBJC_PRINT_INITIALIZE_METHODS=NO

#import <objc/NSObject.h>
#import <objc/objc-internal.h>
#import <objc/objc-sync.h>
#import "child.h"

static void checkOtherValuesMeanOff(void) {
    CHECK_SAYS("^$", [NSObject class]);
}

static void checkMissingPool(void) {
    CHECK_SAYS("MISSING POOLS: .*of class NSObject autoreleased with no pool in place",
               [[NSObject new] autorelease]);
    CHECK_SAYS("^$", @autoreleasepool { [[NSObject new] autorelease]; });
}

static void checkSynchronization(void) {
    CHECK_SAYS("NIL SYNC DEBUG: @synchronized\\(nil\\)", objc_sync_enter(nil));
    CHECK_ABORTS("objc_sync_exit\\(0x[0-9a-f]+\\) returned error -1", objc_sync_exit([NSObject new]));
}

static void checkWeakErrors(void) {
    CHECK_ABORTS("__weak variable at", {
        id object = [NSObject new], slot;
        objc_initWeak(&slot, object);
        slot = (id)0x10;
        [object release];
    });
}

static void checkStaleTokenInAReusedPlace(void) {
    CHECK_ABORTS("Invalid or prematurely-freed autorelease pool", {
        void *first = objc_autoreleasePoolPush();
        objc_autoreleasePoolPop(first);
        objc_autoreleasePoolPop(first);
    });
}

int main(void) {
    checkOtherValuesMeanOff();
    checkMissingPool();
    checkSynchronization();
    checkWeakErrors();
    checkStaleTokenInAReusedPlace();
}
