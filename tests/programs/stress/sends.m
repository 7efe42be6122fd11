// Sends race swizzles, added methods, cache growth and flushes.
//
// flags: -Wno-deprecated-declarations

#import <objc/NSObject.h>
#import <objc/message.h>
#import <stdatomic.h>
#import "parallel.h"

enum {
    SelectorCount = 300,
    Generations = 3000
};
static SEL selectors[SelectorCount];

@interface Base : NSObject
@end
@implementation Base
- (long)generation {
    return 0;
}
@end

@interface Leaf : Base
@end
@implementation Leaf
@end

static IMP returning(long value) {
    return imp_implementationWithBlock(^(__unused id self) {
        return value;
    });
}

static void change(long generation) {
    method_setImplementation(class_getInstanceMethod([Base class], @selector(generation)),
                             returning(generation));
    long index = generation % SelectorCount;
    class_replaceMethod([Leaf class], selectors[index], returning(index), "q@:");
    if (generation % 10 == 0) {
        _objc_flush_caches([Base class]);
    }
}

static void checkSendsSeeEveryFinishedChange(void) {
    for (long i = 0; i < SelectorCount; i++) {
        char name[20];
        snprintf(name, sizeof name, "number%ld", i);
        selectors[i] = sel_registerName(name);
        class_addMethod([Base class], selectors[i], returning(i), "q@:");
    }
    static atomic_long published;
    Leaf *leaf = [Leaf new];
    inParallel(4, ^(int index) {
        if (index == 0) {
            for (long generation = 1; generation <= Generations; generation++) {
                change(generation);
                published = generation;
            }
        }
        for (long i = 0, seen = 0; seen < Generations; i = (i + index) % SelectorCount) {
            seen = published;
            CHECK([leaf generation] >= seen);
            CHECK_EQUAL(((long (*)(id, SEL))objc_msgSend)(leaf, selectors[i]), i);
        }
    });
}

static void checkClassesAndSelectorsMadeInParallel(void) {
    inParallel(4, ^(int index) {
        for (int i = 0; i < 1000; i++) {
            char name[30];
            snprintf(name, sizeof name, "shared%d", i);
            SEL selector = sel_registerName(name);
            CHECK_STRING(sel_getName(selector), name);
            snprintf(name, sizeof name, "Made%d_%d", index, i);
            Class cls = objc_allocateClassPair([Leaf class], name, 0);
            objc_registerClassPair(cls);
            CHECK_EQUAL([(Leaf *)[objc_getClass(name) new] generation], Generations);
            objc_disposeClassPair(cls);
        }
    });
}

int main(void) {
    checkSendsSeeEveryFinishedChange();
    checkClassesAndSelectorsMadeInParallel();
}
