// Associated objects, by policy.
//
// flags: -fno-objc-arc -Wno-nonnull

#import <objc/runtime.h>
#import "tracked.h"

static char key, otherKey;

static void give(id owner, const void *key, id value) {
    objc_setAssociatedObject(owner, key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
}

static void checkPolicies(void) {
    struct {
        objc_AssociationPolicy policy;
        BOOL copies;
        NSUInteger countAfterGet;
    } cases[] = {
        {OBJC_ASSOCIATION_ASSIGN, NO, 1}, {OBJC_ASSOCIATION_RETAIN_NONATOMIC, NO, 2},
        {OBJC_ASSOCIATION_RETAIN, NO, 3}, {OBJC_ASSOCIATION_COPY_NONATOMIC, YES, 1},
        {OBJC_ASSOCIATION_COPY, YES, 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        id owner = [NSObject new], value = newTracked("value");
        objc_setAssociatedObject(owner, &key, value, cases[i].policy);
        @autoreleasepool {
            id got = objc_getAssociatedObject(owner, &key);
            CHECK_EQUAL(got != value, cases[i].copies);
            CHECK_EQUAL([got retainCount], cases[i].countAfterGet);
        }
        [owner release];
        CHECK_EVENTS(cases[i].copies ? "~copy" : "");
        [value release];
        CHECK_EVENTS("~value");
    }
}

static void checkReplacingAndRemoving(void) {
    id owner = [NSObject new];
    give(owner, &key, newTracked("first"));
    give(owner, NULL, newTracked("null"));
    give(owner, &key, newTracked("second"));
    CHECK_EVENTS("~first");
    CHECK_EQUAL(objc_getAssociatedObject(owner, &otherKey), nil);
    give(owner, &key, nil);
    CHECK_EVENTS("~second");
    objc_removeAssociatedObjects(owner);
    CHECK_EVENTS("~null");
    CHECK_EQUAL(objc_getAssociatedObject(owner, NULL), nil);
    [owner release];
}

static void checkOldValueIsReleasedOutsideTheLock(void) {
    id owner = [NSObject new];
    Tracked *first = newTracked("first");
    void *unretainedOwner = owner;
    first.lastWords = ^(__unused Tracked *dying) {
        CHECK_STRING([(Tracked *)objc_getAssociatedObject(unretainedOwner, &key) name], "second");
        give(unretainedOwner, &key, newTracked("third"));
    };
    give(owner, &key, first);
    give(owner, &key, newTracked("second"));
    [owner release];
    CHECK_EVENTS("~first ~second ~third");
}

static void checkAddedDuringTeardown(void) {
    id owner = [NSObject new];
    Tracked *first = newTracked("first");
    void *unretainedOwner = owner;
    first.lastWords = ^(__unused Tracked *dying) {
        give(unretainedOwner, &otherKey, newTracked("late"));
    };
    give(owner, &key, first);
    [owner release];
    CHECK_EVENTS("~first ~late");
}

static void checkClassAsOwner(void) {
    give([Tracked class], &key, newTracked("value"));
    CHECK(objc_getAssociatedObject([Tracked class], &key));
    objc_removeAssociatedObjects([Tracked class]);
    CHECK_EVENTS("~value");
}

int main(void) {
    checkPolicies();
    checkReplacingAndRemoving();
    checkOldValueIsReleasedOutsideTheLock();
    checkAddedDuringTeardown();
    checkClassAsOwner();
}
