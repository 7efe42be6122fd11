// Makes a retain cycle through each kind of reference, and some near misses.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Node : NSObject
@property (strong) id next;
@property (weak) id parent;
@property (unsafe_unretained) id unsafe;
@property (copy) void (^action)(void);
@end

@implementation Node
@end

static void makeCycles(void) {
    for (int turn = 0; turn < 3; turn++) {
        Node *first = [Node new], *second = [Node new];
        first.next = second;
        second.next = first;
    }
    Node *captured = [Node new];
    char small = 1;
    __weak Node *weak = captured;
    captured.action = ^{
        NSLog(@"%@ %@ %d", captured, weak, small);
    };
    __block Node *variable = [Node new];
    variable.action = ^{
        variable = nil;
    };
    __block void (^again)(void);
    again = ^{
        again();
    };
    Node *associated = [Node new], *value = [Node new];
    objc_setAssociatedObject(associated, "key", value, OBJC_ASSOCIATION_RETAIN);
    value.next = associated;

    Node *listed = [Node new], *keyed = [Node new], *member = [Node new];
    listed.next = @[ @"literal", listed ];
    keyed.next = @{@"key" : keyed};
    member.next = [NSMutableSet setWithObject:member];
    NSMutableArray *itself = [NSMutableArray array];
    [itself addObject:itself];
}

static Node *kept;

static void makeNone(void) {
    kept = [Node new];
    Node *child = [Node new];
    kept.next = child;
    child.parent = kept;
    child.unsafe = kept;
    child.next = [NSArray array];
    __weak Node *weak = kept;
    kept.action = ^{
        NSLog(@"%@", weak);
    };
    objc_setAssociatedObject(child, "key", kept, OBJC_ASSOCIATION_ASSIGN);
    [kept methodSignatureForSelector:@selector(next)];
    [NSNull null];
    dispatch_sync(dispatch_get_global_queue(0, 0), ^{
        [@[ @1.5, [NSCharacterSet whitespaceCharacterSet] ] description];
    });
}

int main(int count, char **arguments) {
    @autoreleasepool {
        count > 1 ? makeNone() : makeCycles();
    }
    exit(0);
}
