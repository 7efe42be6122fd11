// A plug-in with a subclass of its host's class and a category on it. NUMBER tells the copies apart.

#import <objc/objc-internal.h>
#import "check.h"
#import "host.h"

#define JOIN(a, b) a##b
#define NUMBERED(name, number) JOIN(name, number)
#define Plugin NUMBERED(Plugin, NUMBER)

@interface Plugin : Host
@end

@implementation Plugin

+ (void)load {
#ifdef OPENS
    int before = pluginsLoaded;
    openPlugin(OPENS);
    CHECK_EQUAL(pluginsLoaded, before);
#endif
    pluginsLoaded++;
}

- (void)fail {
    @throw self;
}

@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Host (Plugin)

- (int)version {
    return NUMBER;
}

- (instancetype)retain {
    retainsSeen++;
    return _objc_rootRetain(self);
}

@end
