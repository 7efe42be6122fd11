// Takes each route of a lookup, and each step of an object's life.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Animal : NSObject
@property (strong) Animal *friend;
@end

@implementation Animal
+ (void)load {
}

+ (void)initialize {
}

- (void)eat {
}

- (void)fail {
    [self eat];
    [NSException raise:@"Failure" format:@"on purpose"];
}

- (void)fetch {
}
@end

@interface Dog : Animal
@end

@interface Dog (Dynamic)
- (void)fly;
- (void)swim;
@end

@interface Fish : NSObject
@end

@implementation Fish
- (void)swim {
}
@end

static Fish *fish;

static void fly(id self, SEL command) {
    printf("flying\n");
}

@implementation Dog
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(fly) && class_addMethod(self, selector, (IMP)fly, "v@:");
}

- (id)forwardingTargetForSelector:(SEL)selector {
    return fish;
}

- (void)eat {
    [super eat];
}

- (void)dealloc {
}
@end

@implementation Animal (Tricks)
- (void)roll {
}
@end

static void fromDeeperDown(__unsafe_unretained Dog *dog) {
    volatile char padding[256];
    [dog roll];
}

int main(void) {
    fish = [[Fish alloc] init];
    Dog *dog = [Dog new];
    for (int turn = 0; turn < 2; turn++) {
        [dog fetch];
        [dog fly];
        [dog swim];
    }
    @try {
        [dog fail];
    } @catch (NSException *exception) {
        fromDeeperDown(dog);
    } @
    autoreleasepool {
        __autoreleasing Animal *friend = [[Animal alloc] init];
        dog.friend = friend;
    }
    __weak Dog *weak = dog;
    dog = nil;
    return weak != nil;
}
