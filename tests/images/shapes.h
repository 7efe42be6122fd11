// The interface of the library in shapes.m.

#import <objc/NSObject.h>
#import <objc/runtime.h>

@protocol Drawable
- (int)sides;
@end

@interface Shape : NSObject <Drawable> {
#ifdef GROWN
    long double _added[3];
#endif
}
+ (Protocol *)protocolInLibrary;
+ (SEL)selectorInLibrary;
/// Overwrites all of Shape's own ivars.
- (void)scribble;
@end
