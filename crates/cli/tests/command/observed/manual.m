// Without ARC: a ring of as many links as the argument says, and a forgotten string.

#import <Foundation/Foundation.h>

@interface Link : NSObject
@property (nonatomic, retain) Link *next;
@property (nonatomic, assign) Link *previous;
@end

@implementation Link
@end

int main(int count, char **arguments) {
    Link *first = [Link new], *last = first;
    for (int made = 1; made < atoi(arguments[1]); made++) {
        Link *link = [Link new];
        link.previous = last;
        last.next = link;
        [link release];
        last = link;
    }
    last.next = first;
    [first release];
    @autoreleasepool {
        [[NSMutableString stringWithFormat:@"forgotten"] retain];
    }
    return count > 2 ? 7 : 0;
}
