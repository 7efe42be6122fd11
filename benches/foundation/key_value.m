// Key-value coding and observing.

#include "bench.h"

@interface Model : NSObject {
    long _age;
    Model *_next;
    long _rank;
}
@property (nonatomic) long age;
@property (nonatomic, retain) Model *next;
@end

@implementation Model
@synthesize age = _age, next = _next;
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    _age++;
}
@end

BENCH("key-value: get an object") {
    Model *model = [Model new];
    [model setNext:model];
    TIMED {
        EXPECT([model valueForKey:@"next"] == model);
    }
}

BENCH("key-value: get an ivar") {
    Model *model = [Model new];
    TIMED {
        EXPECT([[model valueForKey:@"rank"] longValue] == 0);
    }
}

BENCH("key-value: set a scalar") {
    Model *model = [Model new];
    NSNumber *number = [NSNumber numberWithLong:42];
    TIMED {
        [model setValue:number forKey:@"age"];
    }
    EXPECT([model age] == 42);
}

BENCH("key-value: a path of three keys") {
    Model *model = [Model new];
    [model setNext:model];
    TIMED {
        EXPECT([model valueForKeyPath:@"next.next.next"] == model);
    }
}

BENCH("key-value: @sum over %ld objects", .sizes = {10, 10000}) {
    NSMutableArray *models = [NSMutableArray array];
    for (long index = 0; index < size; index++) {
        Model *model = [Model new];
        [model setAge:2];
        [models addObject:model];
    }
    TIMED_PER(size) {
        EXPECT([[models valueForKeyPath:@"@sum.age"] longValue] == 2 * size);
    }
}

BENCH("observing: tell %ld observers", .sizes = {1, 100}) {
    Model *model = [Model new];
    for (long index = 0; index < size; index++) {
        [model addObserver:[Model new] forKeyPath:@"age" options:NSKeyValueObservingOptionNew context:NULL];
    }
    TIMED_PER(size) {
        [model setAge:1];
    }
}

BENCH("observing: add and remove an observer") {
    Model *model = [Model new], *observer = [Model new];
    TIMED {
        [model addObserver:observer forKeyPath:@"age" options:0 context:NULL];
        [model removeObserver:observer forKeyPath:@"age"];
    }
}
