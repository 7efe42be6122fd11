// The sanitizer's check for leaks finds the blocks that only an implementation refers to.
//
// env: ASAN_OPTIONS=detect_leaks=1

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

int main(void) {
    @autoreleasepool {
        for (int number = 0; number < 20; number++) {
            IMP answer = imp_implementationWithBlock(^(id self) {
                return number;
            });
            CHECK_EQUAL(((int (*)(id, SEL))answer)(nil, NULL), number);
        }
    }
}
