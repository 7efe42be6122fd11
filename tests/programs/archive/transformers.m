// Expected values are from Apple's documentation.

#import <Foundation/Foundation.h>

#include "check.h"

@interface Doubler : NSValueTransformer
@end

@implementation Doubler
- (id)transformedValue:(NSNumber *)value {
    return @(value.intValue * 2);
}
@end

static NSValueTransformer *named(NSString *name) {
    return [NSValueTransformer valueTransformerForName:name];
}

int main(void) {
    @autoreleasepool {
        CHECK_OBJECTS([named(NSNegateBooleanTransformerName) reverseTransformedValue:@YES], @NO);
        CHECK_OBJECTS([named(NSIsNilTransformerName) transformedValue:nil], @YES);
        CHECK_OBJECTS([named(NSIsNotNilTransformerName) transformedValue:nil], @NO);
        CHECK_THROWS(NSInternalInconsistencyException,
                     [named(NSIsNilTransformerName) reverseTransformedValue:@1]);
        CHECK_OBJECTS([named(@"Doubler") transformedValue:@4], @8);
        CHECK([NSValueTransformer.valueTransformerNames containsObject:@"Doubler"]);
        CHECK(named(@"NSString") == nil);
    }
}
