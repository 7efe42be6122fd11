// Lets one source build on isakit and on each peer. The driver defines PEER_GCC, PEER_LIBOBJC2 or
// PEER_OBJFW for a peer.

#ifndef PORTABLE_H
#define PORTABLE_H

#ifdef PEER_OBJFW
#import <ObjFW/ObjFW.h>
#define NSObject OFObject

/// Defined in bench.m.
@interface OFObject (New)
+ (instancetype)new;
@end
#else
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#endif

#include <stdio.h>
#include <stdlib.h>

/// `POOL_BEGIN ... POOL_END` is `@autoreleasepool { ... }`, which GCC lacks.
#ifdef PEER_GCC
#define POOL_BEGIN                                                                                           \
    {                                                                                                        \
        NSAutoreleasePool *pool = [NSAutoreleasePool new];
#define POOL_END                                                                                             \
    [pool release];                                                                                          \
    }
#else
#define POOL_BEGIN @autoreleasepool {
#define POOL_END }
#endif

/// For a file that is built both with and without ARC.
#undef RELEASE
#undef AUTORELEASE
#ifdef BENCH_ARC
#define RELEASE(object) (void)(object)
#define AUTORELEASE(object) (object)
#else
#define RELEASE(object) [(object) release]
#define AUTORELEASE(object) [(object) autorelease]
#endif

#endif
