// Properties of one size lie in the order of their declarations.

#import <Foundation/Foundation.h>

@interface Forwards : NSObject
@property NSInteger a, b, c, d;
@end

@implementation Forwards
@end

@interface Shuffled : NSObject
@property NSInteger c, a, d, b;
@end

@implementation Shuffled
@end

static void fillAndDump(id object) {
    [object setA:1];
    [object setB:2];
    [object setC:3];
    [object setD:4];
    NSInteger *words = (__bridge void *)object;
    printf("%s: isa %ld %ld %ld %ld\n", object_getClassName(object), words[1], words[2], words[3], words[4]);
}

int main(void) {
    fillAndDump([Forwards new]);
    fillAndDump([Shuffled new]);
}
