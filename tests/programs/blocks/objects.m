// Blocks are objects, whose class says where they live.
//
// flags: -fno-objc-arc -fobjc-weak

#import <Block_private.h>
#import <objc/objc-abi.h>
#import "tracked.h"

static int countOf(id block) {
    return (((struct Block_layout *)block)->flags & BLOCK_REFCOUNT_MASK) / 2;
}

static void checkClasses(void) {
    int captured = getpid();
    id global = ^{
    };
    id stack = ^{
        return captured;
    };
    id heap = [[stack copy] autorelease];
    CHECK_STRING(object_getClassName(global), "__NSGlobalBlock__");
    CHECK_STRING(object_getClassName(stack), "__NSStackBlock__");
    CHECK_STRING(object_getClassName(heap), "__NSMallocBlock__");
    CHECK(*(void **)global == _NSConcreteGlobalBlock && *(void **)stack == _NSConcreteStackBlock);
    CHECK(*(void **)heap == _NSConcreteMallocBlock);
    CHECK([heap isKindOfClass:objc_getClass("NSBlock")] && [global isKindOfClass:[NSObject class]]);
    CHECK([global copy] == global && [stack retain] == stack);
    [global release];
    [stack release];
}

static void checkEveryWayToCountAgrees(void) {
    id captured = newTracked("captured");
    id block = objc_retainBlock(^{
        return captured;
    });
    [captured release];
    CHECK_EQUAL(countOf(block), 1);
    CHECK([block retain] == block && [block copy] == block && Block_copy(block) == block);
    CHECK(_Block_tryRetain(block) && !_Block_isDeallocating(block));
    CHECK_EQUAL(countOf(block), 5);
    @autoreleasepool {
        [block autorelease];
    }
    Block_release(block);
    Block_release(block);
    [block release];
    CHECK_EVENTS("");
    [block release];
    CHECK_EVENTS("~captured");
}

static void checkWeakReferenceAndAssociation(void) {
    int captured = getpid();
    id block = [^{
        return captured;
    } copy];
    __weak id weak = block;
    id value = newTracked("value");
    objc_setAssociatedObject(block, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    @autoreleasepool {
        CHECK_EQUAL(weak, block);
    }
    [block release];
    CHECK_EQUAL(weak, nil);
    CHECK_EVENTS("~value");
}

static void checkSignatures(void) {
    typedef struct {
        long words[4];
    } Large;
    long captured = getpid();
    void *small = ^(int number, __unused id object) {
        return (double)number;
    };
    void *large = ^{
        return (Large){{captured}};
    };
    CHECK(_Block_has_signature(small));
    CHECK_STRING(_Block_signature(small), "d20@?0i8@12");
    CHECK(!_Block_use_stret(small) && _Block_use_stret(large));
    CHECK_EQUAL(Block_size(large), sizeof(struct Block_layout) + sizeof captured);
}

int main(void) {
    checkClasses();
    checkEveryWayToCountAgrees();
    checkWeakReferenceAndAssociation();
    checkSignatures();
}
