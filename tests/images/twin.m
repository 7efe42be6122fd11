// A class that is built into both a library and, with MAIN, its executable.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "check.h"

@interface Twin : NSObject
@end

@implementation Twin

+ (void)load {
    puts("a twin loads");
}

@end

#ifdef MAIN
Class libraryTwin(void);

int main(void) {
    CHECK([Twin new] && [libraryTwin() new]);
    CHECK(objc_getClass("Twin") == [Twin class] || objc_getClass("Twin") == libraryTwin());
}
#else
__attribute__((visibility("default"))) Class libraryTwin(void) {
    return [Twin class];
}
#endif
