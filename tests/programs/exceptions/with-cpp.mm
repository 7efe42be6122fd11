// Objective-C and C++ exceptions pass through each other's frames.
//
// flags: -fno-objc-arc

#import <exception>
#import <objc/runtime.h>
#import <stdexcept>
#import "tracked.h"

struct Guard {
    ~Guard() {
        note("unwound:%d", std::uncaught_exceptions());
    }
};

static void throwObject(void) {
    Guard guard;
    @autoreleasepool {
        @throw [newTracked("thrown") autorelease];
    }
}

static void checkCppSeesObjects(void) {
    @autoreleasepool {
        try {
            throwObject();
        } catch (const std::exception &) {
            note("wrong");
        } catch (void *) {
            note("wrong");
        } catch (Tracked *object) {
            note("%s", object.name);
        }
    }
    CHECK_EVENTS("unwound:1 thrown ~thrown");
}

static void checkRetainedInFlight(void) {
    try {
        id object = newTracked("thrown");
        @try {
            @throw object;
        } @finally {
            [object release];
        }
    } catch (...) {
        note("caught");
    }
    CHECK_EVENTS("caught ~thrown");
}

static void checkIdDoesNotCatchCpp(void) {
    try {
        @try {
            throw std::runtime_error("from C++");
        } @catch (id object) {
            note("wrong");
        } @finally {
            note("finally");
        }
    } catch (const std::exception &error) {
        note("%s", error.what());
    }
    CHECK_EVENTS("finally from C++");
}

static void checkEllipsisRethrowsCpp(void) {
    try {
        @try {
            throw 7;
        } @catch (...) {
            @throw;
        }
    } catch (int number) {
        note("%d", number);
    }
    CHECK_EVENTS("7");
}

static void checkExceptionPointer(void) {
    std::exception_ptr saved;
    @autoreleasepool {
        try {
            throwObject();
        } catch (...) {
            saved = std::current_exception();
        }
    }
    @try {
        std::rethrow_exception(saved);
    } @catch (Tracked *object) {
        note("%s", object.name);
    }
    saved = nullptr;
    CHECK_EVENTS("unwound:1 thrown ~thrown");
}

int main(void) {
    checkCppSeesObjects();
    checkRetainedInFlight();
    checkIdDoesNotCatchCpp();
    checkEllipsisRethrowsCpp();
    checkExceptionPointer();
}
