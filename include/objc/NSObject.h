// The root class, and the protocol that it shares with other root classes.

#ifndef _OBJC_NSOBJECT_H_
#define _OBJC_NSOBJECT_H_

#ifdef __OBJC__

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

@class NSInvocation, NSMethodSignature, NSString;
struct _NSZone;

@protocol NSObject

// Objects that are equal must have the same hash.
- (BOOL)isEqual:(id)object;
@property (readonly) NSUInteger hash;

- (instancetype)self;
- (Class)class;
@property (readonly) Class superclass;
- (BOOL)isMemberOfClass:(Class)aClass;
- (BOOL)isKindOfClass:(Class)aClass;
- (BOOL)isProxy;
- (BOOL)respondsToSelector:(SEL)aSelector;
- (BOOL)conformsToProtocol:(Protocol *)aProtocol;

- (id)performSelector:(SEL)aSelector;
- (id)performSelector:(SEL)aSelector withObject:(id)object;
- (id)performSelector:(SEL)aSelector withObject:(id)first withObject:(id)second;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

/// What `%@` prints.
@property (readonly, copy) NSString *description;

@optional
/// What a debugger's `po` prints.
@property (readonly, copy) NSString *debugDescription;

@end

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"

OBJC_ROOT_CLASS
OBJC_VISIBLE
@interface NSObject <NSObject> {
    Class isa OBJC_ISA_AVAILABILITY;
}

/// Called when a class or category that has one is loaded, before `main`.
+ (void)load;
/// Sent once to each class, before its first other message.
+ (void)initialize;

+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
#if defined(NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER) && NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
- (instancetype)init NS_DESIGNATED_INITIALIZER;
#else
- (instancetype)init;
#endif
- (void)dealloc;

// An instance is copied by its `-copyWithZone:` or `-mutableCopyWithZone:`. A class is its own copy.
- (id)copy;
- (id)mutableCopy;
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

// The runtime asks these of a class that counts its own references.
- (BOOL)allowsWeakReference UNAVAILABLE_ATTRIBUTE;
- (BOOL)retainWeakReference UNAVAILABLE_ATTRIBUTE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)aClass;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)aSelector;
+ (IMP)instanceMethodForSelector:(SEL)aSelector;
- (IMP)methodForSelector:(SEL)aSelector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)aSelector;

// A message that has no method goes through these, in this order.
+ (BOOL)resolveClassMethod:(SEL)sel;
+ (BOOL)resolveInstanceMethod:(SEL)sel;
- (id)forwardingTargetForSelector:(SEL)aSelector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)aSelector;
- (void)forwardInvocation:(NSInvocation *)anInvocation;
- (void)doesNotRecognizeSelector:(SEL)aSelector;

@end

#pragma clang diagnostic pop

#endif

#endif
