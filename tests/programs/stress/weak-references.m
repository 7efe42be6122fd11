// Weak loads, stores and copies race the last release.

#import <objc/NSObject.h>
#import <stdatomic.h>
#import "parallel.h"

static atomic_long living;

@interface Mortal : NSObject
@property BOOL alive;
@end
@implementation Mortal
- (instancetype)init {
    _alive = YES;
    living++;
    return self;
}
- (void)dealloc {
    CHECK(_alive);
    _alive = NO;
    living--;
}
@end

static __weak Mortal *shared;

static void checkLoadNeverGivesADyingObject(void) {
    inParallel(4, ^(int index) {
        for (int i = 0; i < 50000; i++) {
            if (index % 2) {
                Mortal *mortal = [Mortal new];
                shared = mortal;
            } else {
                __weak Mortal *copy = shared;
                Mortal *mortal = i % 2 ? shared : copy;
                CHECK(!mortal || mortal.alive);
            }
        }
    });
    CHECK_EQUAL(shared, nil);
    CHECK_EQUAL(living, 0);
}

static void checkCrossingStoresDoNotDeadlock(void) {
    Mortal *first = [Mortal new], *second = [Mortal new];
    inParallel(4, ^(int index) {
        __weak Mortal *mine;
        for (int i = 0; i < 50000; i++) {
            mine = (i + index) % 2 ? first : second;
        }
        CHECK(mine.alive);
    });
}

int main(void) {
    checkLoadNeverGivesADyingObject();
    checkCrossingStoresDoNotDeadlock();
}
