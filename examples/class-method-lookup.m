// A message to a class searches its metaclass, then the root metaclass, and last the root class. So a
// class can end up running one of NSObject's instance methods.

#import <Foundation/Foundation.h>

static void report(const char *method, id receiver) {
    printf("%s runs, and self is %s\n", method, [[receiver description] UTF8String]);
}

@interface NSObject (Lookup)
+ (void)first;
+ (void)second;
+ (void)third;
@end

#pragma clang diagnostic ignored "-Wincomplete-implementation"

@implementation NSObject (Lookup)

+ (void)first {
    report(__func__, self);
}

+ (void)second {
    report(__func__, self);
}

- (void)second {
    report(__func__, self);
}

- (void)third {
    report(__func__, self);
}

@end

@interface Person : NSObject
@end

@implementation Person

+ (void)first {
    report(__func__, self);
}

@end

int main(void) {
    @autoreleasepool {
        [Person first];
        [Person second];
        [Person third];
    }
}
