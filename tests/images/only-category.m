// Nothing in this file has a symbol that a program would ask for.

#import <objc/NSObject.h>

@implementation NSObject (Answer)

- (int)answer {
    return 42;
}

@end
