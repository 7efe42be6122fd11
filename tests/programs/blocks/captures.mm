// Under ARC a block owns what it captures: objects, weak references and C++ values.

#import <memory>
#import "tracked.h"

typedef const char * (^Getter)(void);

static void checkStrong(void) {
    Getter getter;
    {
        Tracked *object = newTracked("object");
        getter = ^{
            return object.name;
        };
    }
    CHECK_STRING(getter(), "object");
    CHECK_EVENTS("");
    getter = nil;
    CHECK_EVENTS("~object");
}

static void checkWeak(void) {
    Tracked *object = newTracked("object");
    __weak Tracked *weak = object;
    __block __weak Tracked *sharedWeak = object;
    Getter getter = ^{
        return weak.name ?: sharedWeak.name;
    };
    CHECK_STRING(getter(), object.name);
    object = nil;
    CHECK_EVENTS("~object");
    CHECK_STRING(getter(), NULL);
}

static void checkSharedObject(void) {
    void (^replace)(void);
    {
        __block id shared = newTracked("first");
        replace = ^{
            shared = newTracked("second");
        };
    }
    replace();
    CHECK_EVENTS("~first");
    replace = nil;
    CHECK_EVENTS("~second");
}

static void checkCppValues(void) {
    auto pointer = std::make_shared<int>(5);
    int (^sum)(void);
    {
        auto byValue = pointer;
        __block auto shared = pointer;
        sum = ^{
            return *byValue + *shared;
        };
    }
    CHECK_EQUAL(sum(), 10);
    CHECK_EQUAL(pointer.use_count(), 3);
    sum = nil;
    CHECK_EQUAL(pointer.use_count(), 1);
}

int main(void) {
    checkStrong();
    checkWeak();
    checkSharedObject();
    checkCppValues();
}
