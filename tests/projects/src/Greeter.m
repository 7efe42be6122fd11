// A shared library.

#import "Greeter.h"

@implementation Greeter
- (NSString *)greeting {
    return @"Hello";
}
@end
