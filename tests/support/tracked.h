// An object that notes its name when it is deallocated.

#import <objc/NSObject.h>
#import "events.h"

@interface Tracked : NSObject
@property const char *name;
/// Runs inside `-dealloc`.
@property (copy) void (^lastWords)(__unsafe_unretained Tracked *object);
@end

@implementation Tracked

- (void)dealloc {
    if (_name) {
        note("~%s", _name);
    }
    if (_lastWords) {
        _lastWords(self);
    }
#if !__has_feature(objc_arc)
    [_lastWords release];
    [super dealloc];
#endif
}

- (id)copyWithZone:(__unused struct _NSZone *)zone {
    Tracked *copy = [Tracked new];
    copy.name = "copy";
    return copy;
}

@end

/// A new object that the caller owns.
OBJC_RETURNS_RETAINED __attribute__((noinline, unused)) static Tracked *newTracked(const char *name) {
    Tracked *object = [Tracked new];
    object.name = name;
    return object;
}
