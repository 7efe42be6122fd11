// A __block variable moves to the heap with the first block that is copied, and stays shared.

#include <Block.h>
#include "check.h"

typedef int (^Counter)(void);

static Counter makeCounter(int start) {
    __block int count = start;
    return Block_copy(^{
        return ++count;
    });
}

static void checkOutlivesItsScope(void) {
    Counter first = makeCounter(0), second = makeCounter(10);
    CHECK(first() == 1 && second() == 11 && first() == 2);
    Block_release(first);
    Block_release(second);
}

static void checkSharedAfterMoving(void) {
    __block int shared = 1;
    int *onStack = &shared;
    Counter stack = ^{
        return shared *= 2;
    };
    Counter first = Block_copy(stack), second = Block_copy(stack);
    CHECK(&shared != onStack);
    shared = 3;
    CHECK(first() == 6 && second() == 12 && stack() == 24);
    Block_release(first);
    Block_release(second);
    CHECK_EQUAL(shared, 24);
}

static Counter makeDoubler(int value) {
    Counter inner = ^{
        return value;
    };
    return Block_copy(^{
        return 2 * inner();
    });
}

static void checkCapturedBlockIsCopiedToo(void) {
    Counter first = makeDoubler(4), second = makeDoubler(5);
    CHECK(first() == 8 && second() == 10);
    Block_release(first);
    Block_release(second);
}

static void checkHugeCountNeverFreesEarly(void) {
    static Counter counter;
    counter = makeCounter(0);
    for (int i = 0; i < 100000; i++) {
        (void)Block_copy(counter);
    }
    for (int i = 0; i < 100000; i++) {
        Block_release(counter);
    }
    CHECK_EQUAL(counter(), 1);
}

int main(void) {
    checkOutlivesItsScope();
    checkSharedAfterMoving();
    checkCapturedBlockIsCopiedToo();
    checkHugeCountNeverFreesEarly();
}
