// Builds, walks and frees many short-lived trees, while one large tree lives on.
// arc: both

#include "bench.h"

@interface Tree : NSObject {
    Tree *left;
    Tree *right;
}
@end

@implementation Tree
- (id)initWithDepth:(long)depth {
    if ((self = [super init]) && depth > 0) {
        left = [[Tree alloc] initWithDepth:depth - 1];
        right = [[Tree alloc] initWithDepth:depth - 1];
    }
    return self;
}

- (long)nodeCount {
    return left ? 1 + [left nodeCount] + [right nodeCount] : 1;
}

#ifndef BENCH_ARC
- (void)dealloc {
    [left release];
    [right release];
    [super dealloc];
}
#endif
@end

BENCH("binary trees of depth %ld", .sizes = {14}) {
    TIMED {
        Tree *lasting = [[Tree alloc] initWithDepth:size];
        for (long depth = 4; depth <= size; depth += 2) {
            for (long count = 1L << (size - depth + 2); count > 0; count--) {
                Tree *tree = [[Tree alloc] initWithDepth:depth];
                EXPECT([tree nodeCount] == (2L << depth) - 1);
                RELEASE(tree);
            }
        }
        EXPECT([lasting nodeCount] == (2L << size) - 1);
        RELEASE(lasting);
    }
}
