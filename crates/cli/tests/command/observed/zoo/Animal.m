#import "Animal.h"

// Subclasses cannot see this ivar, so theirs slide.
@implementation Animal {
    long _secret;
}

- (void)speak {
    _secret = 7;
}

+ (int)legs {
    return 4;
}
@end
