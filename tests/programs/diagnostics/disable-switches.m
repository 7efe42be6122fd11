// The OBJC_DISABLE_ switches turn features off.
//
// env: OBJC_DISABLE_TAGGED_POINTERS=YES
// env: OBJC_DISABLE_INITIALIZE_FORK_SAFETY=YES

#import <Foundation/Foundation.h>
#import "child.h"
#import "parallel.h"

@interface Initializing : NSObject
@end
@implementation Initializing
+ (void)initialize {
    fputs("initialized", stderr);
}
@end

static void checkShortStringIsAllocated(void) {
    NSString *string = [NSString stringWithUTF8String:"abc"];
    CHECK_EQUAL((uintptr_t)string % 16, 0);
    CHECK_OBJECTS(string, @"abc");
}

static void checkInitializeRunsAfterFork(void) {
    onAnotherThread(^{
    });
    CHECK_SAYS("^initialized$", [Initializing class]);
}

int main(void) {
    checkShortStringIsAllocated();
    checkInitializeRunsAfterFork();
}
