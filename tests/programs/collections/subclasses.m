// Subclasses with only the primitives, and swizzled concrete classes. Expected values are from Apple's
// documentation, and from what "safe collection" libraries rely on.

#import <Foundation/Foundation.h>

#include "check.h"

#import <objc/runtime.h>

@interface Stack : NSMutableArray
@end

@implementation Stack {
    NSMutableArray *_objects;
}

- (instancetype)init {
    self = [super init];
    _objects = [NSMutableArray new];
    return self;
}

- (NSUInteger)count {
    return _objects.count;
}

- (id)objectAtIndex:(NSUInteger)index {
    return _objects[index];
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    [_objects insertObject:object atIndex:index];
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    [_objects removeObjectAtIndex:index];
}

@end

@interface Doubles : NSDictionary
@end

@implementation Doubles

- (NSUInteger)count {
    return 2;
}

- (id)objectForKey:(NSNumber *)key {
    return @(key.intValue * 2);
}

- (NSEnumerator *)keyEnumerator {
    return @[ @1, @2 ].objectEnumerator;
}

@end

static void checkArraySubclass(void) {
    Stack *stack = [Stack arrayWithArray:@[ @3, @1, @2, @1 ]];
    [stack removeObject:@1];
    [stack addObject:@0];
    [stack sortUsingSelector:@selector(compare:)];
    CHECK([stack isMemberOfClass:Stack.class]);
    CHECK_OBJECTS(stack, @[ @0, @2, @3 ]);
    CHECK_OBJECTS(stack.description, @[ @0, @2, @3 ].description);
}

static void checkDictionarySubclass(void) {
    CHECK_OBJECTS([[Doubles new] mutableCopy], @{@1 : @2, @2 : @4});
    int sum = 0;
    for (NSNumber *key in [Doubles new]) {
        sum += key.intValue;
    }
    CHECK_EQUAL(sum, 3);
}

static void checkAddingUsesSwizzledInsertion(void) {
    SEL selector = @selector(insertObject:atIndex:);
    Method method = class_getInstanceMethod(objc_getClass("__NSArrayM"), selector);
    void (*original)(id, SEL, id, NSUInteger) = (void *)method_getImplementation(method);
    method_setImplementation(method, imp_implementationWithBlock(^(id array, id object, NSUInteger index) {
                                 original(array, selector, object ? @[ object ] : @"nil", index);
                             }));
    NSMutableArray *array = [NSMutableArray array];
    id nothing = nil;
    [array addObject:nothing];
    [array addObject:@1];
    CHECK_OBJECTS(array, @[ @"nil", @[ @1 ] ]);
}

static void checkLiteralsUseSwizzledInitializer(void) {
    SEL selector = @selector(initWithObjects:count:);
    Method method = class_getInstanceMethod(objc_getClass("__NSPlaceholderArray"), selector);
    void *(*original)(void *, SEL, void *, NSUInteger) = (void *)method_getImplementation(method);
    method_setImplementation(
        method, imp_implementationWithBlock(^(void *placeholder, void *objects, NSUInteger count) {
            return original(placeholder, selector, objects, count - 1);
        }));
    id nothing = nil;
    CHECK_EQUAL((@[ @1, nothing ].count), 1);
}

int main(void) {
    @autoreleasepool {
        checkArraySubclass();
        checkDictionarySubclass();
        checkAddingUsesSwizzledInsertion();
        checkLiteralsUseSwizzledInitializer();
    }
}
