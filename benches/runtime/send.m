// Message sends.

#include "bench.h"
#include "repeat.h"

#define METHOD(name)                                                                                         \
    -(long)name {                                                                                            \
        return __COUNTER__;                                                                                  \
    }
#define METHODS_256(F) SIXTY_FOUR(F, a) SIXTY_FOUR(F, b) SIXTY_FOUR(F, c) SIXTY_FOUR(F, d)

@interface Shape : NSObject
@end

@implementation Shape
+ (long)dimensions {
    return 2;
}
METHOD(sides)
METHODS_256(METHOD)
@end

@interface Square : Shape
@end

@implementation Square
- (void)askSuper:(long)count {
    while (count--) {
        KEEP([super sides]);
    }
}
@end

// clang-format off
#define SUBCLASS(name) @interface name : Shape @end @implementation name METHOD(sides) @end
#define INSTANCE(name) [name new],
#define SEND(name) KEEP([shape name]);
EIGHT(SUBCLASS, Polygon)
// clang-format on

BENCH("send: one class", .goal = 1.2) {
    Shape *shape = [Shape new];
    TIMED {
        KEEP([shape sides]);
    }
}

BENCH("send: 8 classes at random") {
    Shape *shapes[] = {EIGHT(INSTANCE, Polygon)};
    static unsigned char choices[1 << 16];
    for (size_t index = 0; index < sizeof choices; index++) {
        choices[index] = bench_random() % 8;
    }
    TIMED_PER(sizeof choices) {
        for (size_t index = 0; index < sizeof choices; index++) {
            KEEP([shapes[choices[index]] sides]);
        }
    }
}

BENCH("send: 256 selectors") {
    Shape *shape = [Shape new];
    TIMED_PER(256) {
        METHODS_256(SEND)
    }
}

BENCH("send: to super") {
    Square *square = [Square new];
    TIMED_PER(1000) {
        [square askSuper:1000];
    }
}

BENCH("send: a class method") {
    TIMED {
        KEEP([Shape dimensions]);
    }
}
