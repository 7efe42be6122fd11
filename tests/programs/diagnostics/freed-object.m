// AddressSanitizer names each way of using a freed object, and still reports other faults as they are.
//
// flags: -fno-objc-arc
// skip: O0 O2 (only the sanitizer notices)

#import <objc/objc-internal.h>
#import "child.h"
#import "parallel.h"

@interface Account : NSObject {
  @public
    long _balance;
}
@end
@implementation Account
@end

#define CHECK_REPORTS(pattern, ...)                                                                          \
    checkChild(__FILE__, __LINE__, W_EXITCODE(1, 0), pattern, ^{                                             \
        __VA_ARGS__;                                                                                         \
    })

static void checkUses(void) {
    Account *account = [Account new];
    [account release];
    CHECK_REPORTS("heap-use-after-free.*objc_msgSend.*freed by", [account hash]);
    CHECK_REPORTS("heap-use-after-free", objc_release(account));
    CHECK_REPORTS("heap-use-after-free", account->_balance++);
}

static void checkFreedOnAnotherThread(void) {
    CHECK_REPORTS("heap-use-after-free.*freed by thread T1", {
        Account *account = [Account new];
        onAnotherThread(^{
            objc_release(account);
        });
        objc_retain(account);
    });
}

static void checkOtherFaults(void) {
    static int *volatile nowhere;
    CHECK_REPORTS("SEGV on unknown address", *nowhere = 1);
}

int main(void) {
    checkUses();
    checkFreedOnAnotherThread();
    checkOtherFaults();
}
