// @throw, @catch and @finally.
//
// flags: -fobjc-arc-exceptions

#import <objc/objc-exception.h>
#import <objc/runtime.h>
#import "parallel.h"
#import "tracked.h"

@interface Special : Tracked
@end
@implementation Special
@end

static void classify(id thrown) {
    @try {
        @throw thrown;
    } @catch (Special *special) {
        CHECK_EQUAL(special, thrown);
        note("special");
    } @catch (Tracked *tracked) {
        note("tracked");
    } @catch (id other) {
        CHECK_EQUAL(other, thrown);
        note("id");
    }
}

static void checkFirstMatchingClause(void) {
    @autoreleasepool {
        classify([Special new]);
        classify([Tracked new]);
        classify([NSObject new]);
        classify([Special class]);
        classify(nil);
    }
    CHECK_EVENTS("special tracked id id id");
}

static void checkFinallyAndRethrow(void) {
    @autoreleasepool {
        @try {
            @try {
                @try {
                    __attribute__((objc_precise_lifetime)) __unused id local = newTracked("local");
                    @throw newTracked("thrown");
                } @catch (Special *wrong) {
                    note("wrong");
                } @finally {
                    note("inner");
                }
            } @catch (id first) {
                note("caught");
                @throw;
            } @finally {
                note("outer");
            }
        } @catch (...) {
            note("again");
        }
    }
    CHECK_EVENTS("~local inner caught outer again ~thrown");
}

static void checkNewExceptionFromAHandler(void) {
    @autoreleasepool {
        @try {
            @try {
                @throw newTracked("first");
            } @catch (Tracked *first) {
                classify([NSObject new]);
                note("%s", first.name);
                @throw newTracked("second");
            }
        } @catch (Tracked *second) {
            note("%s", second.name);
        }
    }
    CHECK_EVENTS("id first second ~second ~first");
}

static id replace(__unused id exception) {
    return [Special new];
}

static int matchNothing(__unused Class cls, __unused id exception) {
    return 0;
}

static void checkHooks(void) {
    @autoreleasepool {
        objc_exception_preprocessor preprocessor = objc_setExceptionPreprocessor(replace);
        @try {
            @throw [NSObject new];
        } @catch (Special *replaced) {
            note("replaced");
        }
        CHECK_EQUAL(objc_setExceptionPreprocessor(preprocessor), replace);

        objc_exception_matcher matcher = objc_setExceptionMatcher(matchNothing);
        classify([Special new]);
        objc_setExceptionMatcher(matcher);
    }
    CHECK_EVENTS("replaced id");
}

static void checkThreadsKeepTheirOwn(void) {
    inParallel(4, ^(__unused int index) {
        for (int i = 0; i < 500; i++) {
            @autoreleasepool {
                id mine = [NSObject new];
                @try {
                    @throw mine;
                } @catch (NSObject *caught) {
                    CHECK_EQUAL(caught, mine);
                }
            }
        }
    });
}

int main(void) {
    checkFirstMatchingClause();
    checkFinallyAndRethrow();
    checkNewExceptionFromAHandler();
    checkHooks();
    checkThreadsKeepTheirOwn();
}
