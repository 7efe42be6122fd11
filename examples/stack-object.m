// Anything that starts with a class pointer is an object, even a local variable. Its "ivars" are whatever
// lies above it on the stack, which is the locals declared before it.
//
// skip: O2 (the optimizer does not keep locals in order)
// skip: asan (reading past a local is the experiment)

#import <Foundation/Foundation.h>

@interface Animal : NSObject {
    int _age; // Offset 8.
}
@property (nonatomic) NSString *name; // Offset 16.
@end

@implementation Animal

- (void)speak {
    printf("my name is %s\n", [self.name UTF8String]);
}

@end

@interface Controller : NSObject
@end

@implementation Controller

- (void)viewDidLoad {
}

@end

@interface ViewController : Controller
@end

@implementation ViewController

- (void)viewDidLoad {
    [super viewDidLoad];

    __unused NSString *first = @"first";   // cls + 24
    __unused NSString *second = @"second"; // cls + 16
    __unused NSString *third = @"third";   // cls + 8
    id cls = [Animal class];
    void *p = &cls;
    [(__bridge id)p speak];
}

@end

int main(void) {
    @autoreleasepool {
        [[ViewController new] viewDidLoad];
    }
}
