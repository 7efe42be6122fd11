// NSObject's own methods, for instances and for classes.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import "check.h"

@protocol Named
@end

@interface Animal : NSObject <Named>
@end
@implementation Animal
- (id)second:(__unused id)first:(id)second {
    return second;
}
- (id)copyWithZone:(__unused struct _NSZone *)zone {
    return @"copy";
}
- (id)mutableCopyWithZone:(__unused struct _NSZone *)zone {
    return @"mutable copy";
}
@end

@interface Dog : Animal
@end
@implementation Dog
@end

@interface Impostor : NSObject
@end
@implementation Impostor
- (Class)class {
    return [Dog class];
}
@end

static void checkKinds(void) {
    Dog *dog = [[Dog new] autorelease];
    CHECK([dog isKindOfClass:[Animal class]] && ![dog isMemberOfClass:[Animal class]]);
    CHECK([dog isMemberOfClass:[Dog class]] && ![dog isKindOfClass:Nil] && ![dog isProxy]);
    CHECK([Dog isSubclassOfClass:[Dog class]] && ![Animal isSubclassOfClass:[Dog class]]);
    CHECK(dog.superclass == [Animal class] && [Dog superclass] == [Animal class]);
    CHECK([dog conformsToProtocol:@protocol(Named)] && [Dog conformsToProtocol:@protocol(NSObject)]);
}

static void checkClassesAreKindsOfTheirMetaclasses(void) {
    CHECK([[NSObject class] isKindOfClass:[NSObject class]]);
    CHECK(![[NSObject class] isMemberOfClass:[NSObject class]]);
    CHECK(![[Dog class] isKindOfClass:[Dog class]]);
    CHECK([[Dog class] isKindOfClass:object_getClass([Animal class])]);
    CHECK([[Dog class] isMemberOfClass:object_getClass([Dog class])]);
}

static void checkOverriddenClassIsBelieved(void) {
    id impostor = [[Impostor new] autorelease];
    CHECK([impostor isKindOfClass:[Animal class]] && [impostor isMemberOfClass:[Dog class]]);
    CHECK([impostor respondsToSelector:@selector(second::)] &&
          [impostor conformsToProtocol:@protocol(Named)]);
    CHECK_EQUAL([impostor superclass], [Animal class]);
}

static void checkIdentity(void) {
    Dog *dog = [[Dog new] autorelease];
    CHECK([dog isEqual:dog] && ![dog isEqual:nil] && dog.self == dog);
    CHECK_EQUAL(dog.hash, (NSUInteger)dog);
    CHECK_EQUAL([Dog hash], (NSUInteger)[Dog class]);
    CHECK_OBJECTS(dog.description, [NSString stringWithFormat:@"<Dog: %p>", dog]);
    CHECK_OBJECTS(dog.debugDescription, dog.description);
    CHECK_OBJECTS([Dog description], @"Dog");
}

static void checkSelectors(void) {
    Dog *dog = [[Dog new] autorelease];
    CHECK_EQUAL([dog performSelector:@selector(self)], dog);
    CHECK_OBJECTS([dog performSelector:@selector(second::) withObject:@"a" withObject:@"b"], @"b");
    CHECK([Dog instancesRespondToSelector:@selector(second::)] &&
          ![Dog respondsToSelector:@selector(second::)]);
    CHECK(![dog respondsToSelector:NULL]);
    CHECK_EQUAL([dog methodForSelector:@selector(second::)],
                [Dog instanceMethodForSelector:@selector(second::)]);
    CHECK_THROWS(NSInvalidArgumentException, [dog performSelector:NULL]);
}

static void checkCopying(void) {
    Dog *dog = [[Dog new] autorelease];
    CHECK_OBJECTS([dog copy], @"copy");
    CHECK_OBJECTS([dog mutableCopy], @"mutable copy");
    CHECK_EQUAL([Dog copy], [Dog class]);
    CHECK_THROWS(NSInvalidArgumentException, [[[NSObject new] autorelease] copy]);
}

static void checkClassesAreNotCounted(void) {
    [[Dog class] release];
    CHECK_EQUAL([[[Dog class] retain] autorelease], [Dog class]);
    CHECK_EQUAL([[Dog class] retainCount], NSUIntegerMax);
}

int main(void) {
    checkKinds();
    checkClassesAreKindsOfTheirMetaclasses();
    checkOverriddenClassIsBelieved();
    checkIdentity();
    checkSelectors();
    checkCopying();
    checkClassesAreNotCounted();
}
