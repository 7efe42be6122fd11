// The class of `@protocol(Name)` objects. The `protocol_` functions look inside them.

#ifndef _OBJC_PROTOCOL_H_
#define _OBJC_PROTOCOL_H_

#include <objc/runtime.h>

#if defined(__OBJC__) && !__has_feature(modules)
#include <objc/NSObject.h>

OBJC_VISIBLE
@interface Protocol : NSObject
@end
#endif

#endif
