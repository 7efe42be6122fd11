// An exception that nothing catches is reported, with a backtrace, and the program aborts.

#import <Foundation/Foundation.h>
#import <objc/objc-exception.h>
#import <stdexcept>
#import "child.h"
#import "parallel.h"

@interface Account : NSObject
@end
@implementation Account
- (void)withdraw:(int)amount {
    [NSException raise:NSRangeException format:@"cannot withdraw %d", amount];
    puts("not reached");
}
@end

static void checkReport(void) {
    CHECK_ABORTS(
        "\\*\\*\\* Terminating app due to uncaught exception 'NSRangeException', reason: 'cannot withdraw 5'"
        ".*First throw call stack.*\\+\\[NSException raise:format:\\].*-\\[Account withdraw:\\]",
        [[Account new] withdraw:5]);
}

static void checkOnAnotherThread(void) {
    CHECK_ABORTS("cannot withdraw 6", onAnotherThread(^{
                     [[Account new] withdraw:6];
                 }));
}

static void checkOtherObjects(void) {
    CHECK_ABORTS("uncaught exception of (class|type) '?Account", @throw [Account new]);
}

static void handleException(NSException *exception) {
    fprintf(stderr, "handler saw %s\n", exception.reason.UTF8String);
}

static void handleObject(id object) {
    fprintf(stderr, "handler saw %s\n", object_getClassName(object));
}

static void checkHandlers(void) {
    CHECK_ABORTS("handler saw cannot withdraw 7", NSSetUncaughtExceptionHandler(handleException);
                 [[Account new] withdraw:7]);
    CHECK_ABORTS("handler saw Account", objc_setUncaughtExceptionHandler(handleObject); @throw [Account new]);
}

static void checkCppKeepsItsOwnReport(void) {
    CHECK_ABORTS("std::runtime_error.*from C\\+\\+", throw std::runtime_error("from C++"));
    CHECK_ABORTS("terminat", objc_terminate());
}

int main(void) {
    checkReport();
    checkOnAnotherThread();
    checkOtherObjects();
    checkHandlers();
    checkCppKeepsItsOwnReport();
}
