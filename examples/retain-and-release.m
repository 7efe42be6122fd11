// Without ARC: the release that takes the count to zero sends `dealloc`.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>

@interface Animal : NSObject
@end

@implementation Animal

- (void)dealloc {
    puts("-[Animal dealloc]");
    [super dealloc];
}

@end

@interface Dog : Animal
@end

@implementation Dog

- (void)dealloc {
    puts("-[Dog dealloc]");
    [super dealloc];
}

@end

int main(void) {
    Dog *dog = [[Dog alloc] init];
    printf("after alloc: %lu\n", [dog retainCount]);
    @autoreleasepool {
        [[dog retain] autorelease];
        printf("after retain and autorelease: %lu\n", [dog retainCount]);
    }
    printf("after the pool has drained: %lu\n", [dog retainCount]);
    [dog release];
}
