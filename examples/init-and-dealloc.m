// `alloc` makes room for every ivar, so an `init` that skips super's moves nothing: it only leaves the
// superclass's ivars zero. Deallocation goes the other way, from the subclass up.

#import <Foundation/Foundation.h>

@interface Animal : NSObject
@property int legs;
@end

@implementation Animal

- (instancetype)init {
    self = [super init];
    _legs = 4;
    return self;
}

- (void)dealloc {
    puts("-[Animal dealloc]");
}

@end

@interface Dog : Animal
@property int tricks;
@end

@implementation Dog

- (instancetype)init {
    _tricks = 3; // No [super init].
    return self;
}

- (void)dealloc {
    puts("-[Dog dealloc]"); // ARC adds [super dealloc].
}

@end

int main(void) {
    Dog *dog = [[Dog alloc] init];
    int *ints = (__bridge void *)dog;
    printf("offset 8 holds legs, %d; offset 12 holds tricks, %d\n", ints[2], ints[3]);
    printf("the accessors agree: %d and %d\n", dog.legs, dog.tricks);
    dog = nil;
}
