// NSLog writes to standard error, with the time and the process. `%@` prints an object's description.
//
// stderr: \d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}[+-]\d{4} logging\[\d+:\d+\] an object: <NSObject:
// 0x[0-9a-f]+> stderr: its address: 0x[0-9a-f]+ stderr: a class: NSObject stderr: a literal is a
// __NSCFConstantString stderr: 你好, 世界 has 6 characters

#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSObject *object = [[NSObject alloc] init];
        NSLog(@"an object: %@", object);
        NSLog(@"its address: %p", object);
        NSLog(@"a class: %@", [object class]);

        NSString *greeting = @"你好, 世界";
        NSLog(@"a literal is a %@", [greeting class]);
        NSLog(@"%@ has %zd characters", greeting, greeting.length);
    }
}
