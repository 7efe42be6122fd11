// The superclass, with ivars that its subclasses cannot see.

#import <objc/NSObject.h>
#import <string.h>

@interface Base : NSObject
@end

@implementation Base {
    char _hidden[13];
}
- (void)fill {
    memset(_hidden, 0xff, sizeof _hidden);
}
@end
