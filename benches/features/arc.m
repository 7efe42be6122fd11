// What ARC emits for ordinary code.
// arc: yes

#include "bench.h"

@interface Link : NSObject
@property (nonatomic, strong) id strong;
@property (nonatomic, weak) id weak;
@end

@implementation Link
+ (instancetype)link {
    return [[self alloc] init];
}
@end

BENCH("return a new object") {
    TIMED {
        KEEP([Link link]);
    }
}

BENCH("strong property: set and get") {
    Link *link = [Link new];
    id values[] = {[NSObject new], [NSObject new]};
    TIMED {
        link.strong = values[step % 2];
        KEEP(link.strong);
    }
}

BENCH("weak property: set and get") {
    Link *link = [Link new];
    id values[] = {[NSObject new], [NSObject new]};
    TIMED {
        link.weak = values[step % 2];
        EXPECT(link.weak);
    }
}

BENCH("copy and call a block with a __block variable") {
    Link *link = [Link new];
    TIMED {
        __block long total = step;
        link.strong = ^{
            total++;
        };
        ((void (^)(void))link.strong)();
        EXPECT(total == step + 1);
    }
}

#ifndef PEER_OBJFW
@interface Link (Added)
- (long)doubled:(long)number;
@end

BENCH("send to a method made from a block") {
    IMP method = imp_implementationWithBlock(^(id self, long number) {
        return number * 2;
    });
    class_addMethod([Link class], @selector(doubled:), method, "q24@0:8q16");
    Link *link = [Link new];
    TIMED {
        EXPECT([link doubled:step] == step * 2);
    }
}

BENCH("imp_implementationWithBlock and imp_removeBlock") {
    TIMED {
        EXPECT(imp_removeBlock(imp_implementationWithBlock(^(id self) {
            return step;
        })));
    }
}
#endif
