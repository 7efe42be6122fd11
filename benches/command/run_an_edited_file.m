// Compiled and run, with a different last line each time.
// peers: libobjc2
// arc: yes

#import <Foundation/Foundation.h>

@interface Greeter : NSObject
@property (copy) NSString *name;
@end

@implementation Greeter
@end

extern const int edition;

int main(void) {
    @autoreleasepool {
        Greeter *greeter = [Greeter new];
        greeter.name = @"world";
        NSLog(@"Hello, %@, for time %d", greeter.name, edition);
    }
}
