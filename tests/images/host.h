// What host.m offers to its plug-ins.

#import <objc/NSObject.h>
#import <objc/runtime.h>

@interface Host : NSObject
- (int)version;
@end

/// Opens plugin<number>.so, unless there is no such plug-in.
void openPlugin(int number);

extern _Atomic int pluginsLoaded, retainsSeen;
