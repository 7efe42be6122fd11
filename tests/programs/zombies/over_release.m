// One release too many is a message to a freed object, for the library's classes too.
// flags: -fno-objc-arc
// env: NSZombieEnabled=YES
// status: abort
// stderr: \*\*\* -\[__NSCFString release\]: message sent to deallocated instance

#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSMutableString *text = [[NSMutableString alloc] initWithFormat:@"released twice"];
        [[text autorelease] release];
    }
    return 0;
}
