// C++ ivars are built from the root down. Teardown is -dealloc, ivars from the subclass up, associations.

#import <objc/objc-internal.h>
#import "tracked.h"

template <char Name> struct Noisy {
    Noisy() {
        note("%c", Name);
    }
    ~Noisy() {
        note("~%c", Name);
    }
};

@interface Base : NSObject {
    Noisy<'b'> _base;
}
@end
@implementation Base
- (void)dealloc {
    note("-[Base]");
}
@end

@interface Gap : Base
@end
@implementation Gap
@end

@interface Leaf : Gap {
    Noisy<'l'> _leaf;
}
@property id strong;
@end
@implementation Leaf
- (void)dealloc {
    note("-[Leaf]");
}
@end

@interface Link : NSObject
@property Link *next;
@end
@implementation Link
@end

static void checkOrder(void) {
    Leaf *leaf = [Leaf alloc];
    CHECK_EVENTS("b l");
    leaf.strong = newTracked("ivar");
    objc_setAssociatedObject(leaf, "key", newTracked("associated"), OBJC_ASSOCIATION_RETAIN);
    leaf = nil;
    CHECK_EVENTS("-[Leaf] -[Base] ~ivar ~l ~b ~associated");
}

static void checkInheritedByClassMadeAtRunTime(void) {
    Class cls = objc_allocateClassPair([Gap class], "Made", 0);
    objc_registerClassPair(cls);
    (void)class_createInstance(cls, 0);
    CHECK_EVENTS("b -[Base] ~b");
}

static void checkLongChain(void) {
    Link *head = [Link new];
    __weak Link *last = head;
    for (int i = 0; i < 5000; i++) {
        Link *link = [Link new];
        link.next = head;
        head = link;
    }
    head = nil;
    CHECK_EQUAL(last, nil);
}

OBJC_ROOT_CLASS
@interface LooseRoot {
    id isa;
}
@end
@implementation LooseRoot
@end

static void checkIsaThatArcClears(void) {
    auto create = reinterpret_cast<void *(*)(void *, size_t)>(class_createInstance);
    auto associate =
        reinterpret_cast<void (*)(void *, const void *, id, uintptr_t)>(objc_setAssociatedObject);
    auto dispose = reinterpret_cast<void (*)(void *)>(_objc_rootDealloc);
    void *object = create(reinterpret_cast<void *(*)(const char *)>(objc_getClass)("LooseRoot"), 0);
    associate(object, "key", newTracked("associated"), OBJC_ASSOCIATION_RETAIN);
    dispose(object);
    CHECK_EVENTS("~associated");
}

int main(void) {
    checkOrder();
    checkInheritedByClassMadeAtRunTime();
    checkLongChain();
    checkIsaThatArcClears();
}
