// Looking methods up, adding them, and reading their types.

#import <objc/NSObject.h>
#import <objc/message.h>
#import "events.h"

typedef struct Node {
    struct Node *next;
    union {
        int numbers[2];
        float real;
    } value;
    unsigned flag : 1;
} Node;

@interface Base : NSObject
@end
@implementation Base
- (void)inherited {
}
+ (void)shared {
}
- (const char *)node:(__unused Node)node block:(__unused void (^)(int))block out:(out id *)__unused result {
    return NULL;
}
@end

@interface Derived : Base
@end
@implementation Derived
@end

static void first(void) {
    note("first");
}

static void second(void) {
    note("second");
}

static void checkLookup(void) {
    Method method = class_getInstanceMethod([Derived class], @selector(inherited));
    CHECK_EQUAL(method, class_getInstanceMethod([Base class], @selector(inherited)));
    CHECK_EQUAL(method_getName(method), @selector(inherited));
    CHECK_EQUAL(method_getImplementation(method),
                class_getMethodImplementation([Derived class], @selector(inherited)));
    CHECK_EQUAL(method_getDescription(method)->name, @selector(inherited));
    CHECK_STRING(method_getDescription(method)->types, "v16@0:8");

    Method shared = class_getClassMethod([Derived class], @selector(shared));
    CHECK(shared && shared == class_getClassMethod(object_getClass([Derived class]), @selector(shared)));
    CHECK(!class_getInstanceMethod([Derived class], @selector(shared)));
    CHECK_EQUAL(class_getMethodImplementation([Derived class], @selector(shared)), (IMP)_objc_msgForward);
    CHECK_EQUAL(class_getMethodImplementation_stret([Derived class], @selector(shared)),
                (IMP)_objc_msgForward_stret);
}

static void checkAddAndReplace(void) {
    unsigned count = 9;
    CHECK(!class_copyMethodList([Derived class], &count) && count == 0);
    CHECK(!class_addMethod([Base class], @selector(inherited), first, "v@:"));

    char types[] = "v@:";
    CHECK_EQUAL(class_replaceMethod([Derived class], @selector(inherited), first, types), NULL);
    types[0] = 'i';
    CHECK_EQUAL(class_replaceMethod([Derived class], @selector(inherited), second, types), first);
    CHECK_STRING(method_getTypeEncoding(class_getInstanceMethod([Derived class], @selector(inherited))),
                 "v@:");
    CHECK(!class_addMethod([Derived class], @selector(inherited), first, "v@:"));
    [[Derived new] inherited];
    [[Base new] inherited];
    CHECK_EVENTS("second");

    CHECK(class_addMethod([Derived class], @selector(shared), first, NULL));
    Method *methods = class_copyMethodList([Derived class], &count);
    CHECK(count == 2 && method_getName(methods[0]) == @selector(shared) && methods[2] == NULL);
    CHECK_STRING(method_getTypeEncoding(methods[0]), "");
    free(methods);
}

static void checkArgumentTypes(void) {
    Method method = class_getInstanceMethod([Base class], @selector(node:block:out:));
    CHECK_EQUAL(method_getNumberOfArguments(method), 5);
    const char *expected[] = { "@", ":", @encode(Node), "@?", "o^@", NULL };
    for (unsigned i = 0; i < 6; i++) {
        char *type = method_copyArgumentType(method, i);
        CHECK_STRING(type, expected[i]);
        free(type);
        char buffer[80];
        method_getArgumentType(method, i, buffer, sizeof buffer);
        CHECK_STRING(buffer, expected[i] ?: "");
    }
    char *type = method_copyReturnType(method);
    CHECK_STRING(type, "r*");
    free(type);
}

static void checkBuffersAreFilledLikeStrncpy(void) {
    Method method = class_getInstanceMethod([Base class], @selector(node:block:out:));
    char buffer[] = "xxxxx";
    method_getReturnType(method, buffer, 1);
    CHECK_STRING(buffer, "rxxxx");
    method_getReturnType(method, buffer, 4);
    CHECK_EQUAL(memcmp(buffer, "r*\0\0x", 5), 0);
}

static void checkBrokenEncodingsAreSurvived(void) {
    static char deep[200001];
    memset(deep, '{', sizeof deep - 1);
    const char *encodings[] = {"{unclosed=i", "[", "^", "v@:(", "@\"Name", "v@:b", deep};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        char name[20];
        snprintf(name, sizeof name, "broken%zu", i);
        class_addMethod([Base class], sel_registerName(name), first, encodings[i]);
        Method method = class_getInstanceMethod([Base class], sel_registerName(name));
        CHECK(method_getNumberOfArguments(method) <= 3);
        free(method_copyReturnType(method));
        free(method_copyArgumentType(method, 2));
    }
}

static void checkNoImplementationHidesTheInheritedOne(void) {
    IMP nothing = NULL;
    CHECK(class_addMethod([Derived class], @selector(isProxy), nothing, NULL));
    CHECK_EQUAL(class_getMethodImplementation([Derived class], @selector(isProxy)), (IMP)_objc_msgForward);
}

int main(void) {
    checkLookup();
    checkAddAndReplace();
    checkArgumentTypes();
    checkBuffersAreFilledLikeStrncpy();
    checkBrokenEncodingsAreSurvived();
    checkNoImplementationHidesTheInheritedOne();
}
