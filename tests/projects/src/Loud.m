// A static library that holds only a category, so that no symbol draws it in.

#import "Greeter.h"

@implementation Greeter (Loud)
- (NSString *)shout {
    return @"HELLO!";
}
@end
