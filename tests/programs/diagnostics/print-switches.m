// The OBJC_PRINT_ switches narrate what the runtime does.
//
// env: OBJC_PRINT_OPTIONS=YES
// env: OBJC_PRINT_IMAGES=yes
// env: OBJC_PRINT_LOAD_METHODS=1
// env: OBJC_PRINT_INITIALIZE_METHODS=true
// env: OBJC_PRINT_REPLACED_METHODS=On
// env: OBJC_PRINT_CUSTOM_RR=y
// env: OBJC_PRINT_EXCEPTIONS=YES
// stderr: objc\[\d+\]: OBJC_PRINT_LOAD_METHODS is set
// stderr: IMAGES: .*print-switches
// stderr: REPLACED: -\[Widget draw\] +by category Fancy
// stderr: LOAD: \+\[Widget load\]
// stderr: LOAD: \+\[Widget\(Fancy\) load\]
// stderr: INITIALIZE: thread \w+: calling \+\[Widget initialize\]
// stderr: CUSTOM RR: +Widget
// stderr: EXCEPTIONS: throwing 0x[0-9a-f]+ \(object 0x[0-9a-f]+, a Widget\)

#import <objc/NSObject.h>
#import <objc/runtime.h>

@interface Widget : NSObject
@end
@implementation Widget
+ (void)load {
}
- (void)draw {
}
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Widget (Fancy)
+ (void)load {
}
- (void)draw {
}
@end

int main(void) {
    Widget *widget = [Widget new];
    SEL retainCount = sel_registerName("retainCount");
    class_addMethod([Widget class], retainCount, (IMP)abort, "Q@:");
    @autoreleasepool {
        @try {
            @throw widget;
        } @catch (id caught) {
        }
    }
}
