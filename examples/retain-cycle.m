// Counting cannot free objects that hold each other. `isakit leaks` finds such cycles.
//
// skip: asan (the leak is the experiment)

#import <Foundation/Foundation.h>

@interface Download : NSObject
@property (copy) void (^completion)(void);
@end

#pragma clang diagnostic ignored "-Warc-retain-cycles"

@implementation Download

- (void)startHoldingSelf {
    self.completion = ^{
        [self finish];
    };
}

- (void)startWithWeakSelf {
    __weak Download *weakSelf = self;
    self.completion = ^{
        [weakSelf finish];
    };
}

- (void)finish {
}

- (void)dealloc {
    puts("  freed");
}

@end

int main(void) {
    puts("a block that holds self weakly:");
    [[Download new] startWithWeakSelf];
    puts("a block that holds self strongly:");
    [[Download new] startHoldingSelf];
}
