// A message to a freed object names its class and the selector.
// env: NSZombieEnabled=YES
// status: abort
// stdout: torn down
// stderr: \*\*\* -\[Person greet:\]: message sent to deallocated instance 0x[0-9a-f]+$

#import <Foundation/Foundation.h>

@interface Person : NSObject
@end

@implementation Person
- (void)greet:(int)times {
}

- (void)dealloc {
    printf("torn down\n");
}
@end

int main(void) {
    __unsafe_unretained Person *gone;
    @autoreleasepool {
        Person *person = [Person new];
        gone = person;
    }
    // Without zombies, this one would take its place.
    Person *next = [Person alloc];
    [gone greet:next != nil];
    return 0;
}
