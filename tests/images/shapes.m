// A library. Built with GROWN, its class is larger than its clients were told.

#import <stdio.h>
#import <string.h>
#import "shapes.h"

@implementation Shape

+ (void)load {
    printf("library loads, and %s the executable's class\n", objc_getClass("Square") ? "sees" : "lacks");
}

+ (Protocol *)protocolInLibrary {
    return @protocol(Drawable);
}

+ (SEL)selectorInLibrary {
    return @selector(sides);
}

- (int)sides {
    return 0;
}

- (void)scribble {
#ifdef GROWN
    memset(_added, 0xff, sizeof _added);
#endif
}

@end

__attribute__((constructor)) static void construct(void) {
    puts("library's constructor");
}
